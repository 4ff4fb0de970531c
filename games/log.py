"""A run's log: its actions in order, and the batches that they came in."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, Subquery, Value
from django.db.models.functions import Length, Replace

from games.engine import UNDO, Record, resolve
from games.models import Import, LogChunk, Run

TAIL_LENGTH = 1000  # The characters of actions and batch ids at which those in a run's row become a chunk.
QUICK_REPLAY = 5000  # The most moves that a web process replays. Tasks do longer runs.


def _batch_hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=6).hexdigest() + " "


def append(run: Run, actions: str, batch: str = "") -> None:
    """Add accepted actions. The caller saves the run."""
    run.batch_tail += _batch_hash(f"{run.revision}:{batch}") if batch else ""
    run.revision += len(actions)
    run.log_tail += actions
    if not has_room_for(run, ""):
        start = run.revision - len(run.log_tail)
        LogChunk.objects.create(run=run, start=start, actions=run.log_tail, batches=run.batch_tail)
        run.log_tail = run.batch_tail = ""


def has_room_for(run: Run, actions: str) -> bool:
    """Whether the run's row can take these actions, so that no chunk is written."""
    return len(run.log_tail) + len(run.batch_tail) + len(actions) < TAIL_LENGTH


def has_batch(run: Run, batch: str, revision: int) -> bool:
    """Whether this is a retry: a batch with the same id began at the same revision, which also finds its chunk."""
    if not batch or revision >= run.revision:
        return False
    hashes = run.batch_tail
    if revision < run.revision - len(run.log_tail):
        hashes = (
            run.chunks.filter(start__lte=revision).order_by("-start").values_list("batches", flat=True).first() or ""
        )
    return _batch_hash(f"{revision}:{batch}") in hashes


def between(run: Run, start: int, end: int) -> str:
    """The actions from revision `start` up to `end`, as far as the log has them."""
    first, actions = run.revision - len(run.log_tail), run.log_tail
    if start < first:
        before = run.chunks.filter(start__lte=start).order_by("-start").values("start")[:1]
        chunks = run.chunks.filter(start__gte=Subquery(before), start__lt=min(end, first)).order_by("start")
        starts, stretches = zip(*chunks.values_list("start", "actions"), strict=True) if end > start else ([start], [])
        first, actions = starts[0], "".join(stretches) + (actions if end > first else "")
    return actions[start - first : end - first]


def moves_between(run: Run, start: int, end: int) -> str:
    """A slice of `moves_of`, for which only the chunks around it are fetched."""
    if run.revision == run.move_count:  # It has no Undos.
        return between(run, start, end)
    depth, marks = run.rules.undo_depth, _move_counts(run)
    first, moves_before = max(mark for mark in marks if mark[1] <= start)
    # Once the run is a whole Undo stack past `end`, no Undo can come back to it.
    last = min((revision for revision, moves in marks if moves >= end + depth), default=run.revision)
    moves = resolve("?" * depth + between(run, first, last))  # Undos may take back moves from before `first`.
    return moves[depth + start - moves_before : depth + end - moves_before]


def _move_counts(run: Run) -> list[tuple[int, int]]:
    """The revision and the move count at the log's start, and after each chunk."""
    undos = Length("actions") - Length(Replace("actions", Value(UNDO)))
    chunks = run.chunks.filter(start__lt=run.revision - len(run.log_tail)).order_by("start")
    marks = [(0, 0)]
    for length, undone in chunks.values_list(Length("actions"), undos):
        revision, moves = marks[-1]
        marks.append((revision + length, moves + length - 2 * undone))
    return marks


def count_known(run: Run, revision: int, actions: str) -> int:
    """How many of these actions the log already has, from this revision on."""
    logged = between(run, revision, revision + len(actions))
    return next((index for index, action in enumerate(logged) if action != actions[index]), len(logged))


def has_actions_before(run: Run, revision: int, actions: str) -> bool:
    """Whether the log reaches this revision, and has these actions just before it."""
    if revision == run.revision:  # As for nearly every move, so it needs no query.
        return run.log_tail.endswith(actions) or actions.endswith(run.log_tail)
    return len(actions) <= revision < run.revision and between(run, revision - len(actions), revision) == actions


def begins_with(actions: str) -> Q:
    """The filter for runs whose log begins with these actions. They must be few enough to fit in any chunk."""
    first_chunk = LogChunk.objects.filter(run=OuterRef("pk"), start=0, actions__startswith=actions)
    return Q(revision=Length("log_tail"), log_tail__startswith=actions) | Q(Exists(first_chunk))


def actions_of(run: Run) -> str:
    # Chunks written since this row was read would repeat its tail, so they are left out.
    tail_start = run.revision - len(run.log_tail)
    chunks = run.chunks.order_by("start").values_list("start", "actions") if tail_start else []
    return "".join(actions for start, actions in chunks if start < tail_start) + run.log_tail


def actions_of_each(runs: Sequence[Run]) -> list[str]:
    """As `actions_of`, in one query."""
    chunks: dict[UUID, list[tuple[int, str]]] = {run.pk: [] for run in runs}
    stored = LogChunk.objects.filter(run__in=chunks).order_by("run", "start")
    for run_id, start, actions in stored.values_list("run", "start", "actions"):
        chunks[run_id].append((start, actions))
    return [
        "".join(actions for start, actions in chunks[run.pk] if start < run.revision - len(run.log_tail)) + run.log_tail
        for run in runs
    ]


def moves_of(run: Run) -> str:
    """The moves of its record, without reading an imported game's tiles."""
    return resolve(actions_of(run))


def record_of(run: Run, actions: str | None = None) -> Record:
    """`actions` is the run's whole log, if the caller has read it already."""
    record = Record(run.mode, run.seed, resolve(actions_of(run) if actions is None else actions), tuple(run.start))
    if not run.is_imported:
        return record
    imported = Import.objects.get(run=run.pk)  # `run.imported` would keep megabytes in memory as long as the run.
    if imported.tiles is None:
        return record
    return replace(record, tiles=tuple(map(tuple, imported.tiles)), times=tuple(imported.times))
