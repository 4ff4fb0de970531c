"""Creating and deleting ranking entries, and storing their verdicts. Callers hold the player's lock."""

from django.utils import timezone

from accounts import limits
from accounts.models import Player
from background import batched_work
from dailies import clock
from games.models import Run, Unranked
from games.models.runs import RunQuerySet
from rankings import standings, tasks
from rankings.models import Entry
from rankings.verification import is_too_fast

FEW_RUNS = 100


def enter(run: Run) -> Entry:
    return Entry.objects.create(
        run=run,
        player_id=run.player_id,
        mode=run.mode,
        puzzle=run.puzzle,
        score=run.score,
        played_at=run.last_move_at or run.created_at,
        too_fast=is_too_fast(run),
    )


def settle(faults: dict[Entry, str]) -> list[Entry]:
    """Store the replays' findings, each for another player. Return the entries that were still pending."""
    settled = [entry for entry, fault in faults.items() if _store_status(entry, fault)]
    standings.offer(settled)
    return settled


def _store_status(entry: Entry, fault: str) -> bool:
    status = Entry.Status.REJECTED if fault else Entry.Status.VERIFIED
    stored = Entry.objects.pending().filter(pk=entry.pk).update(status=status, reason=fault)
    if stored and entry.run.rejected != bool(fault):
        Run.objects.filter(pk=entry.pk).update(rejected=bool(fault))
    return bool(stored)


def set_opt_in(player: Player, opt_in: bool) -> None:
    if changes := opt_in != player.rankings_opt_in:
        limits.count("changes to the rankings", player.pk)
    player.rankings_opt_in, player.rankings_offered = opt_in, True
    player.save(update_fields=["rankings_opt_in", "rankings_offered"])
    if changes:
        standings.sync(player)


def admit_guest_dailies(player: Player) -> list[Run]:
    """Rank the Dailies that a new member played as a guest, if their deadlines have not passed."""
    dailies = _guest_dailies(player).select_for_update(no_key=True)
    admitted = [run for run in dailies if run.is_open or run.move_count]
    for run in admitted:
        run.unranked = ""
        run.save(update_fields=["unranked"])
    return admitted


def _guest_dailies(player: Player) -> RunQuerySet:
    now = timezone.now()
    recent = player.runs.recorded().filter(puzzle__range=clock.recent_puzzles(now))
    return recent.filter(unranked=Unranked.GUEST, deadline__gt=now)


def has_large_history(player: Player) -> bool:
    """Whether there is too much to delete within a request."""
    return batched_work.has_more_than(FEW_RUNS, player.runs.all()) or standings.has_large_history(player)


def delete_all(player: Player) -> bool:
    """Permanently hide the player's existing runs from others. Returns False if a task has to finish the work.

    The runs stay, unranked, and so do staff's holds and reports.
    """
    if has_large_history(player):
        _begin_erasing(player)
        return False
    tasks.withdraw(player.runs.all())
    standings.sync(player)
    player.entries.all().delete()
    return True


def _begin_erasing(player: Player) -> None:
    for runs in (player.runs.open(), _guest_dailies(player)):
        tasks.withdraw(runs)
    standings.erase_in_steps(player)
