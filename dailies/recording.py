"""Writing what a player does with the Daily. Callers hold the player's lock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import Player
from dailies import clock, streaks
from dailies.diary import Diary
from dailies.models import Grace, Puzzle, Result, Streak
from games.errors import Refused
from games.kinds import Kind
from games.models import Run, Status

GRACE = timedelta(days=1)


def require_opened(diary: Diary, number: int) -> None:
    if number < 1:
        raise Refused(_(clock.NOT_BEGUN))
    if number > diary.today:
        raise Refused(_("Daily #%(number)d has not opened for you yet.") % {"number": number})


def deadline(diary: Diary, number: int) -> datetime:
    """The end of the player's next day. A puzzle begun under grace still stops ranking when it closes."""
    return min(clock.opens_at(diary.today + 2, diary.player.zone), clock.closes_at(number))


def record(run: Run, player: Player) -> None:
    """Note a recorded run that has just finished and been saved."""
    assert run.puzzle
    Result.objects.create(run=run, player=player, puzzle_id=run.puzzle, score=run.score)
    recount(player, [run.puzzle])


def recount(player: Player, newly_finished: Iterable[int] = ()) -> None:
    diary = Diary(player)
    diary.finished = streaks.Days(newly_finished, diary.finished.marks)
    if not diary.finished:
        Streak.objects.of(player).delete()
        return
    lapses_at = clock.opens_at(streaks.next_needed(diary.finished, diary.excused) + 1, player.zone)
    Streak(
        player=player,
        played=len(diary.finished),
        current=diary.streak,
        longest=diary.longest,
        lapses_at=lapses_at,
        days=diary.finished.marks,
    ).save()


def hand_over(guest: Player, member: Player) -> None:
    """Give the member the results of the guest's runs, once those runs are theirs."""
    results = Result.objects.of(guest).filter(run__kind=Kind.RECORDED)
    numbers = list(results.values_list("puzzle", flat=True))
    results.update(player=member)
    recount(member, numbers)


def rebuild(player: Player) -> None:
    """Make the player's results and streak anew from their runs."""
    runs = player.runs.recorded().filter(status=Status.FINISHED, puzzle__isnull=False)
    rows = list(runs.values_list("pk", "puzzle", "score"))
    Result.objects.of(player).delete()
    Streak.objects.of(player).delete()
    Result.objects.bulk_create(
        Result(run_id=run_id, player=player, puzzle_id=number, score=score) for run_id, number, score in rows if number
    )
    recount(player)


def travel(player: Player, zone: str) -> None:
    """Move the player to a zone, leaving the puzzles that the change jumps over open for a day."""
    left, player.time_zone = Diary(player).today, zone
    player.save(update_fields=["time_zone"])
    keep_open(player, since=left)
    recount(player)


def keep_open(player: Player, since: int) -> None:
    """The player's date has jumped from puzzle `since`. Give them a day for each one skipped that they never began."""
    diary = Diary(player)
    for number in range(max(since, 1), diary.today):
        if number not in diary.begun_lately:
            Grace.objects.update_or_create(player=player, puzzle=number, defaults={"until": diary.now + GRACE})


def seed_of(number: int) -> int:
    return Puzzle.objects.published(number).seed
