"""The texts that the 30 trophies came with. One that staff have edited is no longer among them."""

from django.utils.translation import gettext, gettext_noop

_TEXTS = {
    gettext_noop("A little seed"): gettext_noop("Make a 32 tile."),
    gettext_noop("Growing strong"): gettext_noop("Make a 64 tile."),
    gettext_noop("Making progress"): gettext_noop("Make a 128 tile."),
    gettext_noop("Finding a way"): gettext_noop("Make a 256 tile."),
    gettext_noop("A big step"): gettext_noop("Make a 512 tile."),
    gettext_noop("Halfway there"): gettext_noop("Make a 1024 tile."),
    gettext_noop("2048 master"): gettext_noop("Make a 2048 tile."),
    gettext_noop("Beyond the goal"): gettext_noop("Make a 4096 tile."),
    gettext_noop("On the scoreboard"): gettext_noop("Score 1,000 points in one game."),
    gettext_noop("Two thousand"): gettext_noop("Score 2,000 points in one game."),
    gettext_noop("In the flow"): gettext_noop("Score 5,000 points in one game."),
    gettext_noop("Ten thousand"): gettext_noop("Score 10,000 points in one game."),
    gettext_noop("Twenty thousand"): gettext_noop("Score 20,000 points in one game."),
    gettext_noop("Score master"): gettext_noop("Score 40,000 points in one game."),
    gettext_noop("Merge apprentice"): gettext_noop("Make 200 merges in all."),
    gettext_noop("Merge artisan"): gettext_noop("Make 1,000 merges in all."),
    gettext_noop("Steady progress"): gettext_noop("Make 4,000 merges in all."),
    gettext_noop("Merge virtuoso"): gettext_noop("Make 10,000 merges in all."),
    gettext_noop("Four-way merge"): gettext_noop("Merge 4 pairs in one move."),
    gettext_noop("Six-way merge"): gettext_noop("Merge 6 pairs in one move."),
    gettext_noop("Octet"): gettext_noop("Merge 8 pairs in one move."),
    gettext_noop("A bright move"): gettext_noop("Score 512 points in one move."),
    gettext_noop("A brilliant move"): gettext_noop("Score 2,048 points in one move."),
    gettext_noop("Getting into it"): gettext_noop("Start 5 games on 4×4."),
    gettext_noop("Puzzle regular"): gettext_noop("Start 20 games on 4×4."),
    gettext_noop("Fifty challenges"): gettext_noop("Start 50 games on 4×4."),
    gettext_noop("Room to grow"): gettext_noop("Start a game on 5×5."),
    gettext_noop("All the way"): gettext_noop("Finish a game."),
    gettext_noop("Ranking debut"): gettext_noop("Have a score accepted into the rankings."),
    gettext_noop("A journey in numbers"): gettext_noop("Earn every regular trophy."),
}
_ALL = {*_TEXTS, *_TEXTS.values()}


def has(text: str) -> bool:
    return text in _ALL


def translated(text: str) -> str:
    return gettext(text) if has(text) else text
