"""Giving trophies. Callers hold the locks of the players concerned."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Min

from accounts import compiled
from accounts.models import Player
from games.models import Run, Status
from games.moves import Played
from trophies import measures
from trophies.measures import Values
from trophies.models import Award, Measure, Trophy, TrophyQuerySet

_AWARD_FIELDS = ("player", "trophy", "revoked")
_OWN_AWARDS = compiled.Query(lambda: Award.objects.filter(player=compiled.PLAYER).values_list(*_AWARD_FIELDS))
_CATALOGUE = compiled.Query(lambda: Trophy.objects.active())
_NEXT_THRESHOLDS = compiled.Query(lambda: unearned().values_list("measure").annotate(Min("threshold")))


def unearned() -> TrophyQuerySet:
    """The trophies that a compiled query's player can still earn."""
    return Trophy.objects.active().exclude(pk__in=Award.objects.filter(player=compiled.PLAYER).values("trophy"))


def after_play(run: Run, played: Played, shown_with: str = "") -> list[Trophy]:
    """Award what a batch earned at any of its moves, or by finishing the run. If that is nothing, it costs two queries.

    With `shown_with`, the caller announces them in its response.
    """
    has_ended = run.status == Status.FINISHED
    if not run.rules.earns_trophies or (played.only_slid and not has_ended):
        return []
    values = measures.of_run(run, has_ended)
    values[Measure.MERGES] += played.undone_merges
    if not any(values[measure] >= threshold for measure, threshold in _NEXT_THRESHOLDS.rows(player=run.player_id)):
        return []
    return _award(_CATALOGUE.all(), {run.player_id: values}, [run], shown_with)


def after_verification(runs: Collection[Run]) -> None:
    """Award what these runs, each of another player, earned by entering the rankings."""
    if hopeful := [run for run in runs if Measure.RANKED in dict(_NEXT_THRESHOLDS.rows(player=run.player_id))]:
        settle([run.player_id for run in hopeful], hopeful)


def settle(player_ids: Collection[int], runs: Collection[Run] = ()) -> list[Trophy]:
    """Award all that the players qualify for, on every measure. An award names its player's run among `runs`."""
    catalogue = _CATALOGUE.all()
    values = measures.of_players(player_ids, catalogue)
    return _award(catalogue, {player_id: values[player_id] for player_id in player_ids}, runs)


def _award(
    catalogue: list[Trophy], values: dict[int, Values], runs: Collection[Run], shown_with: str = ""
) -> list[Trophy]:
    revoked: dict[int, dict[int, bool]] = defaultdict(dict)
    for player, trophy, is_revoked in _awards_of(list(values)):
        revoked[player][trophy] = is_revoked
    run_of = {run.player_id: run for run in runs}
    shown = {"shown": bool(shown_with), "shown_with": shown_with, "toast_unread": bool(shown_with)}
    awards = [
        Award(player_id=player, trophy=trophy, run=run_of.get(player), **shown)
        for player in values
        for trophy in _due(catalogue, values[player], revoked[player])
    ]
    Award.objects.bulk_create(awards, ignore_conflicts=True)
    if awards and not shown_with:
        Player.objects.filter(pk__in={award.player_id for award in awards}).update(has_news=True)
    return [award.trophy for award in awards]


def _awards_of(ids: list[int]) -> Iterable[tuple[Any, ...]]:
    if len(ids) == 1:  # As after a move.
        return _OWN_AWARDS.rows(player=ids[0])
    return Award.objects.filter(player__in=ids).values_list(*_AWARD_FIELDS)


def _due(catalogue: list[Trophy], values: Values, revoked: dict[int, bool]) -> list[Trophy]:
    """`revoked` has a key for each trophy ever awarded to the player."""
    lacking = [trophy for trophy in catalogue if trophy.pk not in revoked]
    due = [trophy for trophy in lacking if values[trophy.measure] >= trophy.threshold]
    regular = [trophy for trophy in catalogue if trophy.regular]
    if regular and all(trophy in due or revoked.get(trophy.pk) is False for trophy in regular):
        due += [trophy for trophy in lacking if trophy.measure == Measure.COLLECTION]
    return due


def move_awards(guest: Player, member: Player) -> None:
    """Hand over the guest's awards, except those the member has or has had revoked."""
    guest.awards.exclude(trophy__in=member.awards.values("trophy")).update(player=member)
    Player.objects.filter(pk=member.pk).update(has_news=True)
