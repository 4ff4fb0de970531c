"""What clubs and challenges add to other apps' pages, each as one tag."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from accounts import access
from accounts.models import Player
from clubs import boards, challenge_lists, challenges, outcomes, periods, score_progress
from clubs.models import Attempt, Challenge, Membership
from clubs.visibility import Viewer
from dailies import sharing
from dailies.status import DailyStatus
from games import showing
from games.kinds import Kind
from games.models import Run, Status

register = template.Library()
register.filter(sharing.percent_of_par)
register.filter(outcomes.maker_name)
TITLE_LINES = 2


@register.simple_tag
def friends_lines(player: Player, daily_status: DailyStatus) -> dict[str, Any]:
    """For the title page: the challenges that wait, and today's places in one's clubs. Each kind gets a line."""
    if not challenge_lists.has_friends(player):
        return {}
    places = boards.places(Viewer(player), periods.puzzle(daily_status, None))
    attempts = list(challenge_lists.waiting(player)[: TITLE_LINES + 1])
    shown = attempts[: TITLE_LINES - bool(places)]
    return {
        "attempts": shown,
        "places": places[: TITLE_LINES - len(shown)],
        "has_more": len(places) + len(attempts) > TITLE_LINES,
    }


@register.inclusion_tag("clubs/_result_card.html")
def friends_result(player: Player, run: Run) -> dict[str, Any]:
    """For an ended run: one's places on that Daily, or the offer of a challenge."""
    if run.puzzle and run.counts and run.status == Status.FINISHED:
        return {"places": boards.places(Viewer(player), run.puzzle), "puzzle": run.puzzle}
    if not can_challenge(run):
        return {}
    return {"run": run, "challenge": Challenge.objects.filter(run=run).first(), "members_only": access.members_only}


@register.inclusion_tag("clubs/challenges/_result.html")
def challenge_result(run: Run) -> dict[str, Any]:
    """For an ended run of a challenge: how it went."""
    if run.kind != Kind.CHALLENGE:
        return {}
    challenge = Challenge.objects.select_related("run__player__user").filter(attempts__run=run).first()
    if challenge and not showing.is_shown(challenge.run):
        return {"is_closed": True}
    lead = run.score - challenge.run.score if challenge else 0
    is_sent = bool(challenge and challenge.run_id == run.pk and challenge_lists.has_recipients(challenge))
    return {"run": run, "challenge": challenge, "lead": lead, "gap": abs(lead), "is_sent": is_sent}


@register.inclusion_tag("clubs/challenges/_pace.html")
def makers_pace(run: Run, shell: bool) -> dict[str, Any]:
    """For the play page of an attempt: the maker's points at each move, and none of their moves."""
    if run.kind != Kind.CHALLENGE or not run.is_open or not run.origin_id:
        return {"shell": shell}
    makers = Attempt.objects.select_related("run__player__user").filter(showing.shown("run"), run=run.origin_id)
    if (maker := makers.filter(challenge__attempts__run=run).first()) is None:
        return {}
    gains = score_progress.gains_of(maker)
    return {"run": run, "maker": maker, "gains": gains and " ".join(map(str, gains))}


@register.filter
def withdrawal_notice(run: Run) -> str:
    """For the play page of a run whose challenge is withdrawn or closed, and so has lost the maker's pace."""
    if run.kind != Kind.CHALLENGE or not run.is_open:
        return ""
    if (challenge := Challenge.objects.select_related("run").filter(attempts__run=run).first()) is None:
        return _("This challenge has been withdrawn. You can play on, with no score to beat.")
    if not showing.is_shown(challenge.run):
        return _("This challenge is closed, because its score is not being shown.")
    return ""


@register.inclusion_tag("clubs/_left_behind.html")
def left_behind(player: Player) -> dict[str, Any]:
    """For the page that confirms an account's deletion: how it affects other players."""
    return {
        "owns_club": Membership.objects.of(player).filter(is_owner=True).exists(),
        "has_challenge": Challenge.objects.filter(run__player=player.pk or 0).exists(),
    }


@register.filter
def can_challenge(run: Run) -> bool:
    return not challenges.why_not_from(run)
