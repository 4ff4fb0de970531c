"""The checks of one score, cheapest first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from uuid import UUID

from games import log
from games.engine import MODES, Record
from games.models import BotScores, Run
from games.tasks import measure
from hosting.fairplay import agreement, simple_rules
from hosting.fairplay.holds import FEWEST_MOVES
from hosting.fairplay.steps import Step, shared, steps_of
from hosting.models import Check

_MOST_RIVALS = 30
_OPENING_MOVES = 64
_BOTS = {"par": Check.Finding.PAR, "coach": Check.Finding.COACH_LINE}


class Verdict(NamedTuple):
    finding: str = ""
    moves: int = 0
    copied_run: UUID | None = None


def examine(run: Run) -> Verdict:
    if run.move_count < FEWEST_MOVES:
        return Verdict()
    record = log.record_of(run)
    return judge(record, _known_lines(run, record))


def judge(record: Record, lines: Iterable[tuple[Verdict, Record]]) -> Verdict:
    """`lines` are the games that could have been copied, each with the verdict to give if it was."""
    steps, move_limit = steps_of(record), MODES[record.mode].move_limit
    if verdict := _followed(steps, lines):
        return verdict
    if agreement.agrees_too_often(steps, move_limit):
        return Verdict(Check.Finding.AGREEMENT, agreement.best_agreement(steps, move_limit))
    return Verdict()


def _followed(steps: list[Step], lines: Iterable[tuple[Verdict, Record]]) -> Verdict | None:
    explained = set()
    for verdict, line in lines:
        common = shared(steps, line)
        if len(common) >= FEWEST_MOVES and (key := tuple(common)) not in explained:
            if not simple_rules.explain(common):
                return verdict._replace(moves=len(common))
            explained.add(key)
    return None


def _known_lines(run: Run, record: Record) -> Iterator[tuple[Verdict, Record]]:
    """Games that could be copied. Only a Daily's seed is played by others before a recorded run of it ends."""
    if run.rules.move_limit:
        for line in _bots_lines(run.seed):
            if line["bot"] in _BOTS:
                yield Verdict(_BOTS[line["bot"]]), Record(run.mode, run.seed, line["moves"])
    for rival in _likely_sources(run, record.moves) if run.puzzle else []:
        yield Verdict(Check.Finding.COPY, copied_run=rival.pk), log.record_of(rival)


def _bots_lines(seed: int) -> list[dict[str, str]]:
    """Par's first, since it may be the coach's too."""
    BotScores.objects.get_or_create(seed=seed)
    measure(seed)
    return list(reversed(BotScores.objects.get(seed=seed).lines or []))


def _likely_sources(run: Run, moves: str) -> list[Run]:
    """Others' earlier results, guests' too, that begin or end as this run does. Replaying all would take too long."""
    earlier = Run.objects.filter(result__puzzle=run.puzzle, seed=run.seed, ended_at__lt=run.ended_at)
    others = earlier.exclude(player=run.player_id).order_by("ended_at")
    same_start = others.filter(log.begins_with(moves[:_OPENING_MOVES]))
    same_score = others.filter(result__score=run.score)
    return list(dict.fromkeys([*same_score[:_MOST_RIVALS], *same_start[:_MOST_RIVALS]]))
