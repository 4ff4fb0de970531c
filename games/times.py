"""A run's playing time and splits, in milliseconds. The player's device measures them, so they rank nothing."""

from dataclasses import dataclass
from typing import NamedTuple

from accounts.models import Player
from games.models import Run

FIRST_SPLIT = 256


class Split(NamedTuple):
    """An item of `Run.splits`."""

    tile: int
    time: int
    to_beat: int | None = None  # The player's best for this tile, before this run made it.

    @property
    def gap(self) -> int | None:
        return None if self.to_beat is None else self.time - self.to_beat


@dataclass(frozen=True)
class Times:
    """What a device's clock says of a run."""

    total: int
    splits: dict[int, int]


def best_splits(player: Player, run: Run) -> dict[str, int]:
    """The times to beat, by tile. A run from a set position has a head start, and so has none."""
    return {} if run.start else dict(player.best_splits.get(run.mode, {}))


def new_tiles(run: Run, times: Times) -> list[int]:
    """Those that the run has made and the clock has timed, and whose splits are not stored yet."""
    last = run.splits[-1][0] if run.splits else 0
    return sorted(tile for tile in times.splits if last < tile <= run.peak_tile)


def record(player: Player, run: Run, times: Times) -> None:
    """Under locks that the caller holds. The time only rises and a split never changes, so a repeat does no harm."""
    bests = best_splits(player, run)
    fresh = [Split(tile, times.splits[tile], bests.get(str(tile))) for tile in new_tiles(run, times)]
    run.play_time = max(run.play_time or 0, times.total)
    run.splits = [*run.splits, *map(list, fresh)]
    run.save(update_fields=["play_time", "splits"])
    if fresh and run.counts:
        keep_best_splits(player, {run.mode: {str(split.tile): split.time for split in fresh}})


def keep_best_splits(player: Player, others: dict[str, dict[str, int]]) -> None:
    """For each mode and tile, keep the faster of the player's best and the other."""
    if not others:
        return
    for mode, splits in others.items():
        bests = player.best_splits.setdefault(mode, {})
        bests.update({tile: min(time, bests.get(tile, time)) for tile, time in splits.items()})
    player.save(update_fields=["best_splits"])
