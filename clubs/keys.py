"""The secret part of an invite link or a challenge's link."""

import re
import secrets

LENGTH = 22  # 110 bits.
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # No punctuation for a chat to trim, and no 0, o, 1 or l to mistype.


def new_key() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def key_in(typed: str) -> str:
    """Extract the key from a bare key or a whole invite link, ignoring letter case and surrounding punctuation."""
    found = re.search("[a-z0-9]+", typed.lower().split("/clubs/join/", 1)[-1])
    return found[0] if found else ""
