"""The secret part of an invite link or a challenge's link."""

import secrets

LENGTH = 22  # 110 bits.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # No punctuation for a chat to trim, and no 0, o, 1 or l to mistype.


def new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def key_in(typed: str) -> str:
    """The key, from itself or from its whole link, in any letter case."""
    path = typed.strip().partition("#")[0].partition("?")[0]
    return path.rstrip("/").rpartition("/")[2].lower()
