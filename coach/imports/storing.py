"""Storing and deleting imported games. The page and the API both go through here."""

from hashlib import sha256
from itertools import accumulate
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from coach.fairness import why_no_import
from games import log, runs
from games.engine import MODES, Record, states
from games.errors import Refused
from games.formats import Game
from games.kinds import Kind
from games.models import Import, Run, Status, Unranked
from games.times import FIRST_SPLIT

MOST_MOVES = 250_000  # The longest possible 4×4 game has about half as many.
MOST_GAMES = 200


def require_importable(player: Player, game: Game) -> None:
    """`player` may be a visitor, who is not stored until their game is."""
    if not game.record.moves:
        raise Refused(_("This game has no moves."))
    if cause := why_no_import(player, game.record):
        raise Refused(cause)


def store(player: Player, game: Game) -> tuple[Run, bool]:
    """The player's run of a game that passed `require_importable`, and whether it is new."""
    run, record = _draft(player, game), game.record  # The long part, with no lock held.
    digest = sha256(record.as_text().encode()).hexdigest()
    with transaction.atomic():
        imported = Player.objects.lock(player.pk).runs.imported()
        if stored := imported.filter(imported__digest=digest).first():
            return stored, False
        if imported.count() >= MOST_GAMES:
            raise Refused(_("You can keep %(count)d imported games. Delete one to make room.") % {"count": MOST_GAMES})
        run.save(force_insert=True)
        log.append(run, record.moves)
        run.save()
        Import.objects.create(run=run, digest=digest, tiles=record.tiles, times=record.times)
    return run, True


@transaction.atomic
def delete(player_id: int, run_id: UUID) -> bool:
    """Whether the player had that imported game. Its review and its drills go with it."""
    player = Player.objects.lock(player_id)
    if (run := player.runs.imported().filter(pk=run_id).first()) is None:
        return False
    player.drills.filter(run=run).delete()
    run.delete()
    return True


def _draft(player: Player, game: Game) -> Run:
    record, state = game
    mode = MODES["sprint" if MODES[record.mode].dated else record.mode]  # A record does not say which Daily it was.
    run = runs.draft(player, mode, record.seed, record.start, kind=Kind.IMPORTED, unranked=Unranked.IMPORTED)
    run.state, run.peak_tile, run.peak_score = state, state.top_tile, state.score
    run.peak_move, run.peak_pairs = state.best_move, state.most_pairs
    if _is_timed(record):
        clock = [0, *accumulate(time or 0 for time in record.times)]
        run.play_time, run.splits = clock[-1], [[tile, clock[move]] for tile, move in _new_top_tiles(record)]
    runs.end(run, Status.FINISHED)
    return run


def _is_timed(record: Record) -> bool:
    """Real games lack a few times, such as the first move's. With many missing, the sum would mislead."""
    return bool(record.times) and record.times.count(None) <= 1 + len(record.times) // 100


def _new_top_tiles(record: Record) -> list[tuple[int, int]]:
    """Each that has a split, with the move that made it."""
    top, made = max(FIRST_SPLIT // 2, *record.start), []
    for state in states(record):
        if 2 * top in state.cells:
            top *= 2
            made.append((top, state.move_count))
    return made
