"""The code that people type to find a room."""

import re
import secrets
import unicodedata

LENGTH = 6
# Without 0 O Q D, 1 I L, 2 Z, 5 S, 8 B and U V, which are mistaken for each other. Without vowels, it spells no word.
ALPHABET = "CFGHJKMNPRTWXY3479"


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def code_in(typed: str) -> str:
    """The code, from itself or its room's address, in any case or width and with any spaces or dashes."""
    text = unicodedata.normalize("NFKC", typed).upper()
    if in_address := re.search("/R/([^/?#]+)", text):
        text = in_address[1]
    return re.sub(r"[\W_ー]", "", text)
