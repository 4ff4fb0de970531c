"""Several devices, guests and one account, in any order."""

from collections import Counter
from datetime import timedelta
from itertools import product

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from accounts.models import Player
from dailies.status import DailyStatus
from games.models import Run
from profiles import players
from rankings.records import bests_of, totals_of
from tests.dailies.days import on_day
from tests.helpers import PASSWORD, legal_moves, make_member

devices = st.integers(0, 2)
modes = st.sampled_from(["classic", "daily", "daily", "sprint"])
counts = st.sampled_from([1, 9, 12, 40, 400])
seen = Counter()


class Devices(RuleBasedStateMachine):
    """The model is what each player has been seen to hold. A sign-in must leave the account with the best of both."""

    def __init__(self):
        super().__init__()
        self.transaction, self.travel = transaction.atomic(), on_day(10)
        self.transaction.__enter__()
        self.clock = self.travel.__enter__()
        cache.clear()
        self.member = make_member("ada")
        self.clients = [Client() for _ in range(3)]
        self.clients[0].force_login(self.member.user)
        self.finished, self.bests, self.furthest = {}, {}, {}

    def teardown(self):
        self.travel.__exit__(None, None, None)
        transaction.set_rollback(True)
        self.transaction.__exit__(None, None, None)

    def player(self, device):
        session = self.clients[device].session
        return self.member if "_auth_user_id" in session else Player.objects.filter(pk=session.get("guest", 0)).first()

    def post(self, device, path, **body):
        answer = self.clients[device].post(f"/api/v1/{path}", body, "application/json")
        assert answer.status_code in (200, 201, 409), answer.text
        return answer.json()

    def open_run(self, device, mode):
        player = self.player(device)
        runs = player.runs.recorded().open().filter(mode=mode).order_by("-created_at") if player else []
        return next((run for run in runs if run.is_open), None)

    @initialize(games=st.lists(st.tuples(counts, st.booleans()), min_size=6, max_size=6))
    def everyone_has_played(self, games):
        for (device, mode), (count, end) in zip(product(range(3), ["classic", "daily"]), games, strict=True):
            self.play(device, mode, count, end)

    @rule(device=devices, mode=modes)
    def start(self, device, mode):
        run = self.post(device, "games/", mode=mode)
        self.furthest.pop((self.player(device).pk, mode, run["puzzle"]), None)

    @rule(device=devices, mode=modes, count=counts, end=st.booleans())
    def play(self, device, mode, count, end):
        if not self.open_run(device, mode):
            self.start(device, mode)
        if run := self.open_run(device, mode):
            self.post(device, f"games/{run.pk}/moves/", revision=run.revision, moves=legal_moves(run, count))
            if end:
                self.post(device, f"games/{run.pk}/finish/")
            self.furthest.pop((run.player_id, mode, run.puzzle), None)

    @rule(device=devices)
    def undo(self, device):
        if run := self.open_run(device, "classic"):
            self.post(device, f"games/{run.pk}/undo/", revision=run.revision)
            self.furthest.pop((run.player_id, "classic", None), None)

    @rule(device=devices, puzzle=st.integers(9, 12))
    def practise(self, device, puzzle):
        if "id" in (run := self.post(device, "games/", mode="daily", practice=True, puzzle=puzzle)):
            self.post(device, f"games/{run['id']}/moves/", revision=run["revision"], moves="LDRU" * 5)

    @precondition(lambda self: DailyStatus(self.member).today < 12)
    @rule()
    def sleep(self):
        self.clock.shift(timedelta(days=1))

    @rule(device=devices)
    def sign_in_or_out(self, device):
        if (guest := self.player(device)) == self.member:
            self.clients[device].post("/accounts/logout/")
            return
        if guest:
            self.expect_merge(guest)
        self.clients[device].post("/accounts/login/", {"login": "ada", "password": PASSWORD, "remember": "on"})
        assert self.player(device) == self.member

    def expect_merge(self, guest):
        own, brought = (self.finished.get(player.pk, {}) for player in (self.member, guest))
        seen["both finished"] += bool(own.keys() & brought.keys())
        self.finished[self.member.pk] = finished = brought | own
        bests = self.bests.setdefault(self.member.pk, Counter())
        bests |= Counter({kind: score for kind, score in self.bests.get(guest.pk, {}).items() if kind != "daily"})
        bests["daily"] = max(finished.values(), default=0)
        for (owner, mode, puzzle), count in list(self.furthest.items()):
            if owner == guest.pk:
                place = (self.member.pk, mode, puzzle)
                seen["both open"] += place in self.furthest
                self.furthest[place] = max(self.furthest.pop((owner, mode, puzzle)), self.furthest.get(place, 0), count)
        for puzzle in finished:
            self.furthest.pop((self.member.pk, "daily", puzzle), None)

    @invariant()
    def every_finished_daily_counts_for_the_streak(self):
        for player in Player.objects.all():
            daily_status, known = DailyStatus(player), self.finished.get(player.pk, {})
            self.finished[player.pk] = scores = dict(player.results.values_list("puzzle", "score"))
            assert known.items() <= scores.items()
            last = daily_status.today - (daily_status.today not in scores)
            assert daily_status.streak == next(length for length in range(9) if last - length not in scores)

    @invariant()
    def no_best_has_fallen_and_totals_equal_a_rebuild(self):
        for player in Player.objects.all():
            before = bests_of(player), totals_of(player)
            bests = Counter({kind: score or 0 for kind, score in before[0].items()})
            assert bests >= self.bests.get(player.pk, Counter())
            self.bests[player.pk] = bests
            players.rebuild(player.pk)
            assert (bests_of(player), totals_of(player)) == before

    @invariant()
    def the_furthest_open_run_of_each_mode_is_playable(self):
        runs = [run for run in Run.objects.recorded().open() if run.is_open]
        places = {(run.player_id, run.mode, run.puzzle): run.move_count for run in runs}
        assert self.furthest.items() <= places.items()
        assert len(places) == len(runs)
        self.furthest = places


@pytest.mark.slow
def test_no_order_of_play_and_sign_ins_loses_anything(db):
    run_state_machine_as_test(
        Devices, settings=settings(max_examples=12, stateful_step_count=30, phases=[Phase.generate])
    )
    assert seen["both finished"] and seen["both open"], "The examples must reach both kinds of clash."
