"""The message that tells a player what was merged at sign-in, and which runs were displaced."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Status
from profiles.guest_merge import Conflict, Merged

_CONFLICTS_NAMED = 1  # More would make a notice that covers the page.


def text(merged: Merged | None) -> str:
    if merged is None:
        return ""
    conflicts = [
        conflict for conflict in merged.conflicts if conflict.displaced.move_count or conflict.displaced.is_scored
    ]
    sentences = [*_brought(merged), *map(_describe_conflict, conflicts[::-1][:_CONFLICTS_NAMED])]
    if (more := len(conflicts) - _CONFLICTS_NAMED) > 0:
        sentences.append(
            ngettext("%d more run was ended or became practice.", "%d more runs were ended or became practice.", more)
            % more
        )
    return " ".join(sentences)


def _brought(merged: Merged) -> list[str]:
    runs = ngettext("%d run came along from your guest play.", "%d runs came along from your guest play.", merged.runs)
    trophies = ngettext("%d trophy came along too.", "%d trophies came along too.", merged.trophies)
    return [text % count for text, count in [(runs, merged.runs), (trophies, merged.trophies)] if count]


def _describe_conflict(conflict: Conflict) -> str:
    title = _("Challenge") if conflict.displaced.practice and not conflict.kept.puzzle else conflict.kept.title
    figures = {"run": title, "kept": intcomma(conflict.kept.score), "other": intcomma(conflict.displaced.score)}
    return _sentence(conflict) % figures


def _sentence(conflict: Conflict) -> str:
    if conflict.displaced.practice and conflict.kept_guest_run:
        return _("%(run)s: your guest run (score %(kept)s) stands, and the account's (%(other)s) is now practice.")
    if conflict.displaced.practice:
        return _("%(run)s: the account's run (score %(kept)s) stands, and your guest run (%(other)s) is now practice.")
    if conflict.displaced.status == Status.DISCARDED:
        return _("%(run)s: the longer run stays open (score %(kept)s). The other had under ten moves, and has ended.")
    return _("%(run)s: the longer run stays open (score %(kept)s). The other has ended, and its %(other)s counts.")
