"""Giving trophies. Callers hold the locks of the players concerned."""

from collections import defaultdict
from collections.abc import Collection

from accounts import compiled
from accounts.models import Player
from games.models import Run, Status
from games.moves import Played
from trophies import measures
from trophies.measures import Values
from trophies.models import Award, Measure, Trophy, TrophyQuerySet

_CATALOGUE = compiled.Query(lambda: Trophy.objects.active())
_REACHED = compiled.Query(lambda: unearned().filter(measures.reached()))
_ANY_REGULAR_LEFT = compiled.Query(lambda: unearned().filter(regular=True).order_by().values("pk")[:1])
_ANY_RANKED_LEFT = compiled.Query(lambda: unearned().filter(measure=Measure.RANKED).order_by().values("pk")[:1])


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
    player_id = run.player_id
    due = _REACHED.all(player=player_id, **{measure: values[measure] for measure in Measure.values})
    trophies = _give({player_id: due}, [run], shown_with)
    if any(trophy.regular for trophy in due) and not _ANY_REGULAR_LEFT.rows(player=player_id):  # It may be complete.
        trophies += _award(_CATALOGUE.all(), {player_id: values}, [run], shown_with)
    return trophies


def after_verification(runs: Collection[Run]) -> None:
    """Award what these runs, each of another player, earned by entering the rankings."""
    if hopeful := [run for run in runs if _ANY_RANKED_LEFT.rows(player=run.player_id)]:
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
    awarded = Award.objects.filter(player__in=list(values)).values_list("player", "trophy", "revoked")
    for player, trophy, is_revoked in awarded:
        revoked[player][trophy] = is_revoked
    return _give({player: _due(catalogue, values[player], revoked[player]) for player in values}, runs, shown_with)


def _give(due: dict[int, list[Trophy]], runs: Collection[Run], shown_with: str) -> list[Trophy]:
    """`due` has each player's new trophies."""
    run_of = {run.player_id: run for run in runs}
    shown = {"shown": bool(shown_with), "shown_with": shown_with, "toast_unread": bool(shown_with)}
    awards = [
        Award(player_id=player, trophy=trophy, run=run_of.get(player), **shown)
        for player, trophies in due.items()
        for trophy in trophies
    ]
    Award.objects.bulk_create(awards, ignore_conflicts=True)
    if awards and not shown_with:
        Player.objects.filter(pk__in={award.player_id for award in awards}).update(has_news=True)
    return [award.trophy for award in awards]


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
