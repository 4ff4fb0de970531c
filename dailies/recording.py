"""Writing what a player does with the Daily. Callers hold the player's lock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from accounts.models import Player
from dailies import clock, streaks
from dailies.models import Grace, Result, Streak
from dailies.status import DailyStatus
from games.errors import Refused
from games.kinds import Kind
from games.models import Run, Status

GRACE = timedelta(days=1)


def require_opened(daily_status: DailyStatus, number: int) -> None:
    if number < 1:
        raise Refused(_(clock.NOT_BEGUN))
    if number > daily_status.today:
        raise Refused(_("Daily #%(number)d has not opened for you yet.") % {"number": number})


def deadline(daily_status: DailyStatus, number: int) -> datetime:
    """The end of the player's next day. A puzzle begun under grace still stops ranking when it closes."""
    return min(clock.opens_at(daily_status.today + 2, daily_status.player.zone), clock.closes_at(number))


def record(run: Run, player: Player) -> None:
    """Store the result of a recorded run that has just finished and been saved."""
    assert run.puzzle
    Result.objects.create(run=run, player=player, puzzle_id=run.puzzle, score=run.score)
    recount(player, [run.puzzle])


def recount(player: Player, newly_finished: Iterable[int] = ()) -> None:
    daily_status = DailyStatus(player)
    daily_status.finished = streaks.Days(newly_finished, daily_status.finished.marks)
    if not daily_status.finished:
        Streak.objects.of(player).delete()
        return
    lapses_at = clock.opens_at(streaks.next_needed(daily_status.finished, daily_status.excused) + 1, player.zone)
    Streak(
        player=player,
        played=len(daily_status.finished),
        current=daily_status.streak,
        longest=daily_status.longest,
        lapses_at=lapses_at,
        days=daily_status.finished.marks,
    ).save()


def move_results(guest: Player, member: Player) -> None:
    """Give the member the results of the guest's runs, once those runs are theirs."""
    results = Result.objects.of(guest).filter(run__kind=Kind.RECORDED)
    numbers = list(results.values_list("puzzle", flat=True))
    results.update(player=member)
    recount(member, numbers)


def rebuild(player: Player) -> None:
    """Rebuild the player's results and streak from their runs."""
    runs = player.runs.recorded().filter(status=Status.FINISHED, puzzle__isnull=False)
    rows = list(runs.values_list("pk", "puzzle", "score"))
    Result.objects.of(player).delete()
    Streak.objects.of(player).delete()
    Result.objects.bulk_create(
        Result(run_id=run_id, player=player, puzzle_id=number, score=score) for run_id, number, score in rows if number
    )
    recount(player)


def change_zone(player: Player, zone: str) -> None:
    """Move the player to a zone, leaving the puzzles that the change skips open for a day."""
    left, player.time_zone = DailyStatus(player).today, zone
    player.save(update_fields=["time_zone"])
    grant_grace(player, since=left)
    recount(player)


def grant_grace(player: Player, since: int) -> None:
    """The player's date has jumped from puzzle `since`. Give them a day for each one skipped that they never began."""
    daily_status = DailyStatus(player)
    for number in range(max(since, 1), daily_status.today):
        if number not in daily_status.recently_begun:
            Grace.objects.update_or_create(player=player, puzzle=number, defaults={"until": daily_status.now + GRACE})
