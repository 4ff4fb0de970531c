"""Computing a review in short pieces, so that other tasks can run between them."""

import time

from django.db import transaction
from django.utils import timezone

from background import batched_work
from coach.analysis.review import CannotReview, MoveNote, notes_on, require_reviewable, summarise
from games import log
from games.engine import Record, State
from games.models import Review, ReviewPiece


def review_next_piece(review: Review) -> bool:
    """Returns whether the caller should queue another piece. Of two workers on one piece, only the first goes on."""
    record, due = log.record_of(review.run), Review.objects.pending().filter(pk=review.pk)
    try:
        require_reviewable(record, review.run.state)
    except CannotReview as error:
        due.update(failure=error.code)
        return False
    end = review.pieces.order_by("first_move").values_list("end", flat=True).last()
    notes, state = _notes_for_one_turn(record, State.from_list(end) if end else None)
    if state.move_count == len(record.moves):
        _finish(review, record, notes)
        return False
    with transaction.atomic():
        # Moving `queued_at` tells the sweep that this review is not lost.
        if not due.update(percent_done=100 * state.move_count // len(record.moves), queued_at=timezone.now()):
            return False
        place = {"review": review, "first_move": state.move_count - len(notes) + 1}
        return ReviewPiece.objects.get_or_create(**place, defaults={"notes": notes, "end": state})[1]


def _notes_for_one_turn(record: Record, start: State | None) -> tuple[list[MoveNote], State]:
    notes, until = [], time.monotonic() + batched_work.TURN_SECONDS
    for note, state in notes_on(record, start):  # noqa: B007
        notes.append(note)
        if time.monotonic() >= until:
            break
    return notes, state


def _finish(review: Review, record: Record, last_notes: list[MoveNote]) -> None:
    before = len(record.moves) - len(last_notes)
    pieces = review.pieces.filter(first_move__lte=before).order_by("first_move").values_list("notes", flat=True)
    notes = [MoveNote.from_list(note) for piece in pieces for note in piece]
    report = summarise(record, notes + last_notes)
    with transaction.atomic():
        Review.objects.pending().filter(pk=review.pk).update(report=report, percent_done=100)
        review.pieces.all().delete()
