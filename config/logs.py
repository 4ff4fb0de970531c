"""Keeping secrets out of the logs."""

import logging
import re

# The paths whose next part is a key. As a `next` in a query, their slashes may be escaped.
_KEYED = ["/password/reset/key/", "/confirm-email/", "/shared/", "/invite/", "/clubs/join/", "/challenges/"]
_KEYED += ["/r/", "/api/v1/rooms/"]
_PATHS = "|".join(path.replace("/", "(?:/|%2F)") for path in _KEYED)
_SECRETS = re.compile(rf"(://[^/\s:@]*:)[^\s@]+(?=@)|({_PATHS})[^\s/]+", re.IGNORECASE)  # Passwords in URLs, too.


class HideSecrets(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = _hide(record.getMessage()), None
        if record.exc_info and getattr(record.exc_info[1], "for_players", False):
            record.exc_info = None  # An expected error with a message for the player needs no traceback.
        if record.exc_info:
            record.exc_text = _hide(logging.Formatter().formatException(record.exc_info))
        return True


def _hide(text: str) -> str:
    return _SECRETS.sub(r"\1\2***", text)
