"""The rules for names that others see. They apply to new names only, and each refusal says its cause."""

from accounts.names.confusables import look
from accounts.names.disguises import repeats, spellings, undisguised
from accounts.names.rules import check_not_reserved, check_username, clean_title, normalize

__all__ = [
    "check_not_reserved",
    "check_username",
    "clean_title",
    "look",
    "normalize",
    "repeats",
    "spellings",
    "undisguised",
]
