"""What staff are told before a change to the catalogue. Each function gives a list of sentences, often empty."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from trophies import qualifying
from trophies.models import Trophy


def of_new_holders(trophy: Trophy, when: str) -> list[str]:
    newcomers = qualifying.newcomers(trophy)
    return [f"“{trophy}” will go to {newcomers} {when}."] if newcomers.players or not newcomers.exact else []


def of_completed_collections(leaving: Sequence[Trophy]) -> list[str]:
    """For regular trophies that are retired, deleted or made extras."""
    return [
        f"“{collection}” will go to {players} for holding every other regular trophy."
        for collection, players in qualifying.collections_completed_without(leaving)
    ]


def of_old_threshold(old: int, texts: Iterable[str]) -> list[str]:
    return [f"“{text}” still has the old number, {old:,}." for text in texts if str(old) in _numbers_in(text)]


def _numbers_in(text: str) -> list[str]:
    ungrouped = re.sub(r"(?<=\d)[,. ](?=\d{3}(?!\d))", "", unicodedata.normalize("NFKC", text))
    return re.findall(r"(?<![\d×])\d+(?![\d×])", ungrouped)  # The 4s of “4×4” are no threshold.
