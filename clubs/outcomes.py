"""How everyone did on a challenge."""

from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.boards import ranks
from clubs.models import Attempt, Challenge
from clubs.models.challenges import AttemptQuerySet
from clubs.visibility import Viewer
from games.models import Run

MOST_SHOWN = 100


@dataclass(frozen=True)
class Outcome:
    attempt: Attempt
    rank: int
    is_maker: bool
    is_own: bool

    @property
    def username(self) -> str | None:
        user = self.attempt.player.user
        return user.username if user else None

    @property
    def nickname(self) -> str | None:
        return None if self.username else self.attempt.nickname or None

    @property
    def name(self) -> str:
        if name := self.username or self.nickname:
            return name
        if self.attempt.guest_number:
            return _("Guest %(number)d") % {"number": self.attempt.guest_number}
        return _("Guest") if self.is_own else _("A friend")

    @property
    def score(self) -> int:
        return self.attempt.run.score


def given_name(source: Run) -> str:
    """The username or nickname of the maker of the challenge from this run, if they have either."""
    if source.player.user:
        return source.player.user.username
    return source.attempt.nickname if hasattr(source, "attempt") else ""


def maker_name(source: Run) -> str:
    """Capitalised, so use it only alone or at the start of a sentence."""
    return given_name(source) or _("A friend")


def outcomes(viewer: Viewer, challenge: Challenge) -> list[Outcome]:
    """The best, with the maker's and the viewer's own however far down. Before one's own attempt, the maker's alone."""
    ranked = _ranked(viewer.attempts(challenge), Q(run=challenge.run_id) | Q(player=viewer.player.pk or 0))
    ranked = ranked or [
        (attempt, 1) for attempt in _best_first(challenge.attempts.finished().filter(run=challenge.run))
    ]
    return [
        Outcome(each, rank, each.run_id == challenge.run_id, each.player_id == viewer.player.pk)
        for each, rank in ranked
    ]


def _best_first(attempts: AttemptQuerySet) -> AttemptQuerySet:
    return attempts.select_related("run", "player__user").defer("gains").order_by("-run__score", "run__ended_at", "pk")


def _ranked(attempts: AttemptQuerySet, always: Q) -> list[tuple[Attempt, int]]:
    best = list(_best_first(attempts)[:MOST_SHOWN])
    ranked = list(zip(best, ranks(attempt.run.score for attempt in best), strict=True))
    if len(best) == MOST_SHOWN:
        further = _best_first(attempts.filter(always).exclude(pk__in=[attempt.pk for attempt in best]))
        ranked += [(each, 1 + attempts.filter(run__score__gt=each.run.score).count()) for each in further]
    return ranked
