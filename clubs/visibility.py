"""Who may see a club, a player, a result or a replay. Whether a score is shown at all is for games/showing.py.

What a viewer may not see is a 404, the same as what does not exist. Only a spoiler is a 403, which says when
it can be seen.
"""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Max, Q, QuerySet
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.http import Forbidden, Missing
from accounts.models import Player, fold
from clubs.models import Attempt, Challenge, Club, Membership
from clubs.models.challenges import AttemptQuerySet
from dailies.status import DailyStatus
from games import showing
from games.engine import MODES
from games.models import Run, Status
from games.models.runs import RunQuerySet
from rankings import records
from rankings.models import Entry
from rankings.views import why_no_replays

_BOARD_MODES = [key for key, mode in MODES.items() if mode.has_rankings]


def runs_for_boards() -> RunQuerySet:
    """The kind of run that a club's board counts, whether or not its player is in the rankings."""
    return Run.objects.recorded().filter(status=Status.FINISHED, mode__in=_BOARD_MODES, assisted=False, by_token=False)


def counted_runs() -> RunQuerySet:
    return runs_for_boards().filter(showing.shown())


@dataclass
class Viewer:
    player: Player
    moderates: bool = False  # May watch any run that was entered in the rankings.

    @cached_property
    def daily_status(self) -> DailyStatus:
        return DailyStatus(self.player)

    def sees(self, run: str) -> Q:
        """The filter for runs that are shown to others, or are the viewer's own."""
        return showing.shown(run) | Q(**{f"{run}__player": self.player.pk or 0})

    # Clubs

    def clubs(self) -> QuerySet[Club]:
        return Club.objects.filter(pk__in=Membership.objects.of(self.player).values("club"))

    def membership(self, club_id: UUID) -> Membership:
        if own := Membership.objects.of(self.player).select_related("club").filter(club=club_id).first():
            return own
        if self.was_removed_from(club_id):
            raise Missing(_("The club's owner has removed you, so you can no longer see it."))
        raise Missing(_("Only its members can see a club, and you are in none at this address."))

    def was_removed_from(self, club_id: UUID) -> bool:
        return bool(self.player.pk) and self.player.removals.filter(club=club_id).exists()

    def members(self) -> QuerySet[Membership]:
        """All memberships of the viewer's clubs."""
        return Membership.objects.filter(club__in=Membership.objects.of(self.player).values("club"))

    def active_members(self) -> QuerySet[Membership]:
        """Those whom a board lists or waits for."""
        return self.members().filter(player__user__is_active=True)

    def results(self, club: Club) -> RunQuerySet:
        return counted_runs().filter(player__in=self.members().filter(club=club).values("player"))

    # Players

    def players(self) -> QuerySet[Player]:
        """Those whose page the viewer may open."""
        public = Q(showing.in_good_standing(), rankings_opt_in=True)
        known = Q(pk=self.player.pk or 0) | Q(pk__in=self.members().values("player"))
        return Player.objects.filter(public | known, user__isnull=False)

    def player_named(self, name: str) -> Player:
        if player := self.players().select_related("user").filter(user__folded_name=fold(name)).first():
            return player
        raise Missing(_("Nobody of that name is in the rankings, or in a club with you."))

    def bests(self, player: Player) -> dict[str, int | None]:
        """The best of the scores that are shown. Players see their own page as others do."""
        if showing.shows_every_run(player):
            return records.bests_of(player)
        runs = player.runs.recorded().scored().filter(showing.shown())
        bests = runs.values_list("mode", "assisted").annotate(Max("score"))
        return {records.best_kind(mode, assisted): score for mode, assisted, score in bests}

    # Replays

    def replay(self, run_id: UUID) -> tuple[Run, bool]:
        """Another player's run, and whether only staff can watch it."""
        runs = Run.objects.select_related("player__user").filter(pk=run_id)
        listed = Entry.objects.listed().filter(pk=run_id).exists()
        shared = not listed and counted_runs().filter(pk=run_id, player__in=self.members().values("player")).exists()
        if not (listed or shared or (self.moderates and runs.filter(entry__isnull=False).exists())):
            raise Missing(_("That run is not listed in the rankings, or in a club of yours."))
        run = runs.get()
        spoils = self.why_no_club_replays(run.puzzle) if shared else self.why_no_replays(run.puzzle)
        if cause := spoils or self._why_it_spoils_a_challenge(run):
            raise Forbidden(cause)
        return run, not (listed or shared)

    def why_no_replays(self, puzzle: int | None) -> str:
        return why_no_replays(self.daily_status, puzzle) if puzzle else ""

    def why_no_club_replays(self, puzzle: int | None) -> str:
        """A club also counts a Daily that is finished too late to rank, so its replays wait for that too."""
        if puzzle and self.daily_status.can_record(puzzle):
            return _("No spoilers: replays open once you have finished Daily #%(number)d.") % {"number": puzzle}
        return self.why_no_replays(puzzle)

    def _why_it_spoils_a_challenge(self, run: Run) -> str:
        if Attempt.objects.of(self.player).filter(challenge__run=run, run__status=Status.PLAYING).exists():
            return _("No spoilers: this replay opens once you have finished your attempt at its challenge.")
        return ""

    # Challenges

    def challenge(self, key: str) -> Challenge:
        """Whoever holds the link sees the maker's name and score."""
        live = Q(run__status=Status.FINISHED) | Q(run__player=self.player.pk or 0)
        found = Challenge.objects.select_related("run__player__user").filter(live, key=key.lower())
        if challenge := found.filter(self.sees("run")).first():
            return challenge
        if found.exists():
            raise Missing(_("This challenge is closed, because its score is not being shown."))
        raise Missing(_("This challenge has been withdrawn, or never existed."))

    def attempts(self, challenge: Challenge) -> AttemptQuerySet:
        """Everyone's finished attempts, with their replays, once the viewer's own is among them. Until then, none."""
        finished = challenge.attempts.finished().filter(self.sees("run"))
        return finished if finished.of(self.player).exists() else finished.none()
