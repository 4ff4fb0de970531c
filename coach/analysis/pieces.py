"""Computing a review in short turns, from the last move back, so that other tasks can run between them.

The first turn replays the run once and stores it in pieces. Every later turn reads one piece.
"""

import time

from django.db import transaction
from django.utils import timezone

from background import batched_work
from coach.analysis.review import CannotReview, MoveNote, Stretch, boards_of, notes_from_the_end, summarise
from coach.reports.records import Report
from games import log
from games.models import Review, ReviewPiece
from games.models.coach import ReviewQuerySet

PIECE_MOVES = 250
ENDING_MOVES = 4 * PIECE_MOVES  # A longer review shows so many of its last moves first.


def review_next_piece(review: Review) -> int:
    """Returns the moves left for the caller to queue, if any. Of two workers on one piece, only the first goes on."""
    try:
        if not review.pieces.exists():
            _cut_into_pieces(review)
        piece = review.pieces.filter(moves_left__gt=0).order_by("first_move").last()
        left = _take_turn(review, piece) if piece else 0
    except CannotReview as error:
        _close(review, failure=error.code)
        return 0
    if left == 0 and (report := _report_from(review, 1)):
        _close(review, report=report, percent_done=100)
    elif left and _is_milestone(review.run.move_count - left):
        _if_pending(review).update(ending=_report_from(review, left + 1))
    return left or 0


def can_wait(review: Review, moves_left: int) -> bool:
    """Whether the review's ending is there to read, and so much is left that shorter reviews should go first."""
    return ENDING_MOVES < moves_left <= review.run.move_count - ENDING_MOVES


def _if_pending(review: Review) -> ReviewQuerySet:
    return Review.objects.pending().filter(pk=review.pk)


def _cut_into_pieces(review: Review) -> None:
    record = log.record_of(review.run)
    boards, pieces = boards_of(record), []
    for end in range(len(record.moves), 0, -PIECE_MOVES):
        start = max(end - PIECE_MOVES, 0)
        stretch = Stretch(start + 1, record.moves[start:end], boards[start : end + 1])
        pieces.append(ReviewPiece(review=review, moves_left=end - start, **stretch._asdict()))
    with transaction.atomic():
        if _if_pending(review).update(queued_at=timezone.now()):
            ReviewPiece.objects.bulk_create(pieces, batch_size=50, ignore_conflicts=True)


def _take_turn(review: Review, piece: ReviewPiece) -> int | None:
    """The run's moves that are then left to review, or None if another worker took this turn first."""
    notes = _notes_for_one_turn(review, piece)
    left_in_piece = piece.moves_left - len(notes)
    left, total = piece.first_move - 1 + left_in_piece, review.run.move_count
    unchanged = review.pieces.filter(pk=piece.pk, moves_left=piece.moves_left)
    with transaction.atomic():
        # Moving `queued_at` tells the sweep that this review is not lost.
        _if_pending(review).update(percent_done=100 * (total - left) // total, queued_at=timezone.now())
        return left if unchanged.update(notes=notes + piece.notes, moves_left=left_in_piece) else None


def _notes_for_one_turn(review: Review, piece: ReviewPiece) -> list[MoveNote]:
    stretch = Stretch(piece.first_move, piece.moves[: piece.moves_left], [tuple(cells) for cells in piece.boards])
    notes, until = [], time.monotonic() + batched_work.TURN_SECONDS
    for note in notes_from_the_end(review.run.mode, review.run.seed, stretch):
        notes.append(note)
        if time.monotonic() >= until:
            break
    return notes[::-1]


def _is_milestone(moves_done: int) -> bool:
    """The stored ending doubles each time, so all the endings together cost no more than the whole report."""
    endings, rest = divmod(moves_done, ENDING_MOVES)
    return not rest and endings.bit_count() == 1


def _report_from(review: Review, first_move: int) -> Report | None:
    """None if another worker has closed the review meanwhile."""
    pieces = review.pieces.filter(first_move__gte=first_move).order_by("first_move").values_list("notes", flat=True)
    notes = [MoveNote.from_list(note) for piece in pieces for note in piece]
    return summarise(review.run.mode, notes, first_move) if notes else None


@transaction.atomic
def _close(review: Review, **outcome: object) -> None:
    _if_pending(review).update(ending=None, **outcome)
    review.pieces.all().delete()
