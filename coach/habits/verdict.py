"""The verdict on a game: the one habit most worth learning next. static/js/engine/verdict.js is its twin."""

from itertools import islice
from typing import NotRequired, TypedDict

from coach.habits.played_game import PlayedGame
from coach.habits.rules import HABITS, HOME_SQUARE, danger
from coach.habits.squares import why_bad, why_good, worst_line
from games.engine import Cells, Record, is_locked, slide, states

FEWEST_MOVES = 40
MOST_MOVES = 2000  # Later moves are not judged. Only a game that reaches 4096, or very nearly, has any.
EXPERT_TILE = 4096
_MOST_MISSED_PAIRS = 0.09


class Example(TypedDict):
    """A board from the game, with the squares to light."""

    move: int
    cells: list[int]
    good: list[int]
    bad: list[int]


class Verdict(TypedDict):
    # A habit's name or "last move", with a lesson. Without one, "kept", "short" or "expert".
    finding: str
    lesson: int | None
    figure: int  # What the finding's sentence quotes: a percentage of moves, or a count.
    example: Example | None
    corner: str
    habits: dict[str, float]  # The share of moves that kept each. Empty for a game with no moves.
    at_stake: NotRequired[dict[str, float]]  # The same, of the moves where each was at stake. For Statistics only.


def judge(record: Record, top_tile: int, *, with_stakes: bool = False) -> Verdict:
    """The verdict on a 4×4 record whose biggest tile in the end was `top_tile`."""
    boards = [state.cells for state in islice(states(record), MOST_MOVES + 1)]
    if len(boards) < 2:
        return Verdict(finding="short", lesson=None, figure=0, example=None, corner="", habits={})
    game = PlayedGame(boards, record.moves[:MOST_MOVES])
    finding = "expert" if top_tile >= EXPERT_TILE else "short" if len(game.moves) < FEWEST_MOVES else _find(game)
    habit = HABITS.get("danger" if finding == "last move" else finding)
    verdict = Verdict(
        finding=finding,
        lesson=habit.lesson if habit else None,
        figure=_figure(game, finding) if habit else 0,
        example=_example(game, finding) if habit else None,
        corner=game.home.corner,
        habits={name: _rounded(1 - game.missed(name), 1000) / 1000 for name in HABITS},
    )
    if with_stakes:
        verdict["at_stake"] = {name: _rounded(share, 1000) / 1000 for name, share in game.kept_at_stake().items()}
    return verdict


def _find(game: PlayedGame) -> str:
    """The earliest lesson that is missing. Each limit lies between what pupils do before and after that lesson."""
    top, lost = max(game.boards[-1]), is_locked(game.boards[-1])
    if game.missed("corner") > 0.25 and (game.missed("directions") > 0.1 or _passes_up_the_corner(game)):
        return "corner"
    # Strong players often leave a merge for later. Their biggest tile shows that they are past these two lessons.
    if game.missed("room") > 0.08 and lost and top < 512:
        return "room"
    if game.missed("pairs") > _MOST_MISSED_PAIRS and top < 2048:
        return "pairs"
    if game.missed("chain") > 0.015 or _passes_up_order(game):
        return "chain" if len(game.lapses["chain"]) > 1 else "zigzag"
    if game.lapses["danger"]:
        return "danger"
    if game.missed("pairs") > _MOST_MISSED_PAIRS:
        return "pairs"
    # With so few chances to show the last habit, a player who lost is better sent to its lesson than praised.
    return "last move" if lost and game.danger_choices() < 5 else "kept"


def _passes_up_the_corner(game: PlayedGame) -> bool:
    chances = [choice.corner.values() for choice in game.sample if any(choice.corner.values())]
    return sum(max(gains) > 0 for gains in chances) > max(3, 0.35 * len(chances))


def _passes_up_order(game: PlayedGame) -> bool:
    """Someone who ignores order takes the tidier of two moves half the time."""
    return len(game.lapses["zigzag"]) > max(1, 0.25 * sum(bool(choice.order) for choice in game.sample))


def _rounded(share: float, whole: int) -> int:
    """Halves go up, as in JavaScript."""
    return int(share * whole + 0.5)


def _figure(game: PlayedGame, finding: str) -> int:
    if finding == "last move":
        return 10 * danger(slide(game.boards[-2], game.moves[-1]).cells)
    if finding in ("chain", "danger"):
        return len(game.lapses[finding])
    return _rounded(1 - game.missed(finding) if finding == "corner" else game.missed(finding), 100)


def _example(game: PlayedGame, finding: str) -> Example:
    """The costliest lapse, or the latest of equals. For the corner, one from before the final scramble."""
    if finding == "last move":
        return _real(game, len(game.moves) - 1, "danger", "")
    lapses = game.lapses[finding]
    lapse = lapses[len(lapses) * 3 // 4] if finding == "corner" else max(reversed(lapses), key=lambda lapse: lapse.loss)
    return _real(game, lapse.move, finding, lapse.better)


def _real(game: PlayedGame, move: int, habit: str, better: str) -> Example:
    """The example as the player saw it, not mirrored."""
    cells, good, bad = _lit(habit, game.boards[move], game.moves[move], better)
    real = game.home.squares
    return Example(
        move=move + 1,
        cells=[cells[real.index(square)] for square in range(16)],
        good=sorted({real[square] for square in good}),
        bad=sorted({real[square] for square in bad}),
    )


def _lit(habit: str, before: Cells, played: str, better: str) -> tuple[Cells, list[int], list[int]]:
    """What the move missed or broke is shown on the board before it, and what it caused on the board after it."""
    after = slide(before, played).cells
    if habit == "corner":
        return after, [HOME_SQUARE], [after.index(max(after))]
    if habit == "zigzag":
        return after, [], worst_line(after)
    if habit == "danger":
        return after, [], why_bad(habit, before, played)
    return before, why_bad(habit, before, played) if habit == "chain" else why_good(habit, before, better), []
