"""A run's log: its actions in order, and the batches that brought them."""

from hashlib import blake2b

from games.engine import Record, resolve
from games.models import LogChunk, Run

CHUNK_ACTIONS = 64
QUICK_REPLAY = 5000  # The most moves that a web process replays. Tasks do longer runs.


def _mark(batch: str) -> str:
    return blake2b(batch.encode(errors="replace"), digest_size=6).hexdigest() + " "


def append(run: Run, actions: str, batch: str = "") -> None:
    """Add accepted actions. The caller saves the run."""
    run.revision += len(actions)
    run.log_tail += actions
    run.batch_tail += _mark(batch) if batch else ""
    if len(run.log_tail) >= CHUNK_ACTIONS:
        start = run.revision - len(run.log_tail)
        LogChunk.objects.create(run=run, start=start, actions=run.log_tail, batches=run.batch_tail)
        run.log_tail = run.batch_tail = ""


def has_batch(run: Run, batch: str, revision: int) -> bool:
    """Whether a batch is in the log. A retry names the revision it first named, which finds its chunk."""
    if not batch:
        return False
    if (mark := _mark(batch)) in run.batch_tail:
        return True
    if revision >= run.revision - len(run.log_tail):
        return False
    batches = run.chunks.filter(start__lte=revision).order_by("-start").values_list("batches", flat=True).first()
    return mark in (batches or "")


def actions_of(run: Run) -> str:
    # Chunks written since this row was read would repeat its tail, so they are left out.
    chunks = run.chunks.filter(start__lt=run.revision - len(run.log_tail)).order_by("start")
    return "".join(chunks.values_list("actions", flat=True)) + run.log_tail


def record_of(run: Run) -> Record:
    return Record(run.mode, run.seed, resolve(actions_of(run)))
