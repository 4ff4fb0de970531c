"""Whatever staff and a player do, in any order, every place agrees on which of the player's scores others see."""

import random
from dataclasses import dataclass, field

import pytest
from django.test import Client

from dailies.models import ShareLink
from games.models import Run
from hosting import moderation, reporting
from hosting.fairplay import holds
from hosting.models import Check, Report
from play import ranking_choice
from profiles import deleting, players
from rankings import entries, standings
from rankings.models import Entry
from tests.clubs.helpers import attempt, browser_of, challenge_of, club_of, ended_on, scored
from tests.helpers import make_member, work

STEPS = 9


@dataclass
class Story:
    """What happens to one player, and what should follow from it, kept apart from the site's own records."""

    staff: Client
    dice: random.Random
    runs: list[Run] = field(default_factory=list)
    held: set[Run] = field(default_factory=set)
    hidden: set[Run] = field(default_factory=set)
    withdrawn: set[Run] = field(default_factory=set)
    entered: set[Run] = field(default_factory=set)
    reports: int = 0
    barred = deactivated = deleted = False

    def begin(self, ranked):
        self.owner, self.friend, self.ranked = make_member("owen", ranked=ranked), make_member("fay"), ranked
        self.club, self.reader, self.stranger = club_of(self.friend, self.owner), browser_of(self.friend), Client()
        self.daily, self.sprint = self.play("daily"), self.play("sprint")
        self.link, self.challenge = ShareLink.objects.create(run=self.daily), challenge_of(self.sprint)
        ended_on(attempt(self.friend, self.challenge), 8)
        self.friends_daily = scored(self.friend, "daily", 8)
        self.friends_challenge = challenge_of(scored(self.friend, "classic", 8))
        self.attempt = ended_on(attempt(self.owner, self.friends_challenge), 6666)

    def play(self, mode="sprint"):
        self.runs.append(run := scored(self.owner, mode, 7000 + 4 * len(self.runs) * self.dice.choice([-1, 1])))
        if self.ranked:
            entries.settle({Entry.objects.get(pk=run.pk): ""})
            self.entered.add(run)
        return run

    def hold(self):
        check, is_new = Check.objects.get_or_create(run=(run := self.dice.choice(self.runs)))
        if is_new:
            holds.conclude(check, finding="par", moves=100)
            self.held.add(run)

    def hide(self):
        moderation.hide(run := self.dice.choice(self.runs))
        self.hidden.add(run)

    def release(self):
        moderation.release(run := self.dice.choice([run for run in self.runs if not self.shows(run)] or self.runs))
        self.held.discard(run)
        self.hidden.discard(run)

    def report(self):
        if self.shows(run := self.dice.choice(self.runs)):
            self.reports += reporting.file(self.friend.pk, self.owner, run, "")

    def bar_or_lift(self):
        self.barred = not self.barred
        self.staff.post(f"/admin/accounts/player/{self.owner.pk}/change/", {"barred": self.barred})

    def deactivate_or_activate(self):
        self.deactivated = not self.deactivated
        form = {"username": "owen", "is_active": not self.deactivated}
        self.staff.post(f"/admin/accounts/user/{self.owner.user_id}/change/", form)

    def leave_or_join(self):
        self.ranked = not self.ranked
        ranking_choice.set_opt_in(self.owner.pk, self.ranked)

    def delete_records(self):
        players.delete_online_records(self.owner.pk)
        self.withdrawn |= {*self.runs, self.attempt}

    def delete_account(self):
        deleting.delete(self.owner.pk)
        self.deleted, self.reports = True, 0

    def catch_up(self):
        work("Players to relist")

    def shows(self, run):
        return not (self.barred or self.deactivated or self.deleted or run in self.held | self.hidden | self.withdrawn)

    def lists(self, run):
        return self.shows(run) and self.ranked and run in self.entered

    def expected(self):
        def best(mode, passes):
            return sorted(run.score for run in self.runs if run.mode == mode and passes(run))[-1:]

        daily, sprint = best("daily", self.shows), best("sprint", self.shows)
        is_public = self.ranked and not (self.barred or self.deactivated or self.deleted)
        return {
            "the Daily's board": best("daily", self.lists),
            "the Sprint's board": best("sprint", self.lists),
            "the club's Daily": daily,
            "the club's Daily in the API": daily,
            "the club's week": daily,
            "the club's Sprint": sprint,
            "the page, to the club": sprint + daily,
            "the page, to a stranger": sprint + daily if is_public else [],
            "the page's runs": {run.score for run in self.runs if self.lists(run)},
            "others in the day's spread": len(daily),
            "the shared page": bool(daily),
            "the challenge": self.shows(self.sprint),
            "the challenge in the club's list": self.shows(self.sprint),
            "the attempt": [self.attempt.score] * self.shows(self.attempt),
            "replays, to the club": [self.shows(run) for run in self.runs],
            "replays, to a stranger": self.lists(self.sprint),
            "staff's reports": self.reports,
        }

    def seen(self):
        club, puzzle, read = f"/clubs/{self.club.pk}", self.daily.puzzle, self.reader.get
        page = read("/players/owen/")
        return {
            "the Daily's board": owens(self.stranger.get(f"/api/v1/rankings/daily/{puzzle}/").json()["results"]),
            "the Sprint's board": owens(self.stranger.get("/rankings/sprint/").context["page"].rows),
            "the club's Daily": owens(read(f"{club}/").context["board"].rows),
            "the club's Daily in the API": owens(read(f"/api/v1{club}/daily/{puzzle}/").json()["results"]),
            "the club's week": owens(read(f"{club}/week/").context["board"].rows),
            "the club's Sprint": owens(read(f"{club}/sprint/").context["board"].rows),
            "the page, to the club": bests_on(page),
            "the page, to a stranger": bests_on(self.stranger.get("/players/owen/")),
            "the page's runs": {entry.score for entry, *_ in page.context.get("runs", [])},
            "others in the day's spread": read(self.friends_daily.get_absolute_url()).context["distribution"].others,
            "the shared page": self.stranger.get(self.link.get_absolute_url()).status_code == 200,
            "the challenge": self.stranger.get(f"/api/v1/challenges/{self.challenge.key}/").status_code == 200,
            "the challenge in the club's list": f"{self.sprint.score:,}" in read("/clubs/").text,
            "the attempt": owens(read(f"/api/v1/challenges/{self.friends_challenge.key}/").json()["results"]),
            "replays, to the club": [read(f"/clubs/replay/{run.pk}/").status_code == 200 for run in self.runs],
            "replays, to a stranger": self.stranger.get(f"/rankings/replay/{self.sprint.pk}/").status_code == 200,
            "staff's reports": Report.objects.count(),
        }


def owens(rows):
    pairs = [(row["username"], row["score"]) if isinstance(row, dict) else (row.username, row.score) for row in rows]
    return [score for name, score in pairs if name == "owen"]


def bests_on(page):
    return [score for _, _, score in page.context.get("bests", [])]


def choose_step(story):
    """A bar or a deactivation hides everything, so it is soon undone."""
    undo = [story.bar_or_lift] * story.barred + [story.deactivate_or_activate] * story.deactivated
    steps = [story.play, story.hold, story.hide, story.release, story.release, story.report, story.catch_up]
    steps += [story.bar_or_lift, story.deactivate_or_activate, story.leave_or_join, story.delete_records]
    return story.dice.choice(steps + undo * 8)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_every_place_shows_exactly_the_scores_that_it_may(admin_client, monkeypatch, seed):
    if seed % 2:  # Every history counts as long, so a task does most of the work, and only when told to.
        monkeypatch.setattr(standings, "FEW_ENTRIES", 0)
        monkeypatch.setattr(entries, "FEW_RUNS", 0)
    story, done = Story(admin_client, random.Random(seed)), []
    story.begin(ranked=seed % 4 < 3)
    for step in [*[None] * STEPS, story.delete_account]:
        (step := step or choose_step(story))()
        done.append(step.__name__)
        assert story.seen() == story.expected(), done
