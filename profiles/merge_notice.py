"""Telling a player what their sign-in brought along, and what gave way."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Status
from profiles.guest_merge import Clash, Merged

_NAMED_CLASHES = 3


def words(merged: Merged | None) -> str:
    if merged is None:
        return ""
    clashes = [clash for clash in merged.clashes if clash.gave_way.move_count or clash.gave_way.is_scored]
    sentences = [*_brought(merged), *map(_gave_way, clashes[::-1][:_NAMED_CLASHES])]
    if (more := len(clashes) - _NAMED_CLASHES) > 0:
        sentences.append(ngettext("%d more run gave way.", "%d more runs gave way.", more) % more)
    return " ".join(sentences)


def _brought(merged: Merged) -> list[str]:
    runs = ngettext("%d run came along from your guest play.", "%d runs came along from your guest play.", merged.runs)
    trophies = ngettext("%d trophy came along too.", "%d trophies came along too.", merged.trophies)
    return [text % count for text, count in [(runs, merged.runs), (trophies, merged.trophies)] if count]


def _gave_way(clash: Clash) -> str:
    title = _("Challenge") if clash.gave_way.practice and not clash.kept.puzzle else clash.kept.title
    figures = {"run": title, "kept": intcomma(clash.kept.score), "other": intcomma(clash.gave_way.score)}
    return _sentence(clash) % figures


def _sentence(clash: Clash) -> str:
    if clash.gave_way.practice and clash.kept_guests:
        return _("%(run)s: your guest run (score %(kept)s) stands, and the account's (%(other)s) is now practice.")
    if clash.gave_way.practice:
        return _("%(run)s: the account's run (score %(kept)s) stands, and your guest run (%(other)s) is now practice.")
    if clash.gave_way.status == Status.DISCARDED:
        return _("%(run)s: the longer run stays open (score %(kept)s). The other had under ten moves, and has ended.")
    return _("%(run)s: the longer run stays open (score %(kept)s). The other has ended, and its %(other)s is recorded.")
