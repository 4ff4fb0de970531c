"""Reading settings from the environment. A bad value stops the start with the setting's name."""

import errno
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
T = TypeVar("T")


def read(name: str, parse: Callable[[str], T], default: T) -> T:
    """The parsed value, or the default if it is unset or blank. Errors never repeat it: it may be secret."""
    if not (text := os.environ.get(name, "").strip()):
        return default
    try:
        return parse(text)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be {parse.__doc__}") from None


def one_of(*words: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        return words[[word.lower() for word in words].index(text.lower())]

    parse.__doc__ = f"{', '.join(words[:-1])} or {words[-1]}."
    return parse


def flag(text: str) -> bool:
    """true or false."""
    words = ["false", "0", "no", "off", "true", "1", "yes", "on"]
    return words.index(text.lower()) >= words.index("true")


def count(text: str) -> int:
    """a whole number, 0 or more."""
    _require(text.isdecimal())
    return int(text)


def positive(text: str) -> int:
    """a whole number, 1 or more."""
    _require(count(text) > 0)
    return int(text)


def site_url(text: str) -> str:
    """an address with no path, such as https://twofold.example."""
    url = urlsplit(text.lower().rstrip("/"))
    _require(url.scheme in {"http", "https"} and url.port != 0 and not url.username)
    _require(bool(url.hostname) and " " not in text and not (url.path or url.query or url.fragment))
    return url.geturl()


def database_url(text: str) -> dict[str, Any]:
    """a URL such as postgres://user:password@host/name or sqlite:////path/to/file."""
    url = urlsplit(text)
    _require(url.scheme in {"postgres", "postgresql", "psql", "pgsql", "sqlite"} and url.port != 0)
    database: dict[str, Any] = environ.Env.db_url_config(text)
    name = database.get("NAME") or ""
    # A relative path would name a different file in each working folder.
    _require(Path(name).is_absolute() if text.startswith("sqlite") else bool(name))
    return database


def redis_url(text: str) -> str:
    """a URL such as redis://host:6379/0 or unix:///path/to/socket."""
    url = urlsplit(text)
    on_network = url.scheme in {"redis", "rediss"} and bool(url.hostname) and url.port != 0
    _require(bool(re.fullmatch(r"/?\d*", url.path)) if on_network else url.scheme == "unix" and bool(url.path))
    _require(dict(parse_qsl(url.query)).get("db", "0").isdecimal())
    # Django and kombu would read either as the end of one server's address and the start of another's.
    return text.replace(",", "%2C").replace(";", "%3B")


def broker_url(text: str) -> str:
    """A Redis URL as kombu must be given it, to reach the same database as the cache and check the same things."""
    url = urlsplit(text)
    path, query = url.path, dict(parse_qsl(url.query))
    if url.scheme == "rediss":
        query.setdefault("ssl_cert_reqs", "required")
    if number := query.pop("db", None):
        if url.scheme == "unix":
            query["virtual_host"] = number
        else:
            path = f"/{number}"
    scheme = "redis+socket" if url.scheme == "unix" else url.scheme
    return f"{scheme}://{url.netloc}{path}?{urlencode(query)}".removesuffix("?")


def email_url(text: str) -> dict[str, Any]:
    """a URL such as smtp+tls://user:password@host:587."""
    url = urlsplit(text)
    _require(url.scheme in environ.Env.EMAIL_SCHEMES)
    mail = dict(environ.Env.email_url_config(text))
    if url.scheme in _SMTP_PORTS:
        _require(bool(url.hostname) and url.port != 0)
        port = mail["EMAIL_PORT"] = url.port or _SMTP_PORTS[url.scheme]
        if url.scheme != "smtp":
            # The usual ports say how they encrypt. django-environ takes smtps for STARTTLS, even on 465.
            starttls = port in {25, 587} or (url.scheme == "smtp+tls" and port != 465)
            mail.update(EMAIL_USE_TLS=starttls, EMAIL_USE_SSL=not starttls)
    return mail


def sender(text: str) -> str:
    """an address such as Twofold <twofold@twofold.example>."""
    _require(bool(re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1])))
    return text


def host_names(text: str) -> list[str]:
    """host names parted by commas, with no scheme or port."""
    names = text.replace(",", " ").split()
    _require(all(re.fullmatch(r"\*|[\w.-]+|\[[\da-fA-F:.]+\]", name) for name in names))
    return names


def daily_salt(text: str) -> str:
    """a secret, or the word public."""
    return "" if text.lower() == "public" else text


def long_secret(text: str) -> str:
    """at least 50 varied characters on an https site."""
    _require(len(text) >= 50 and len(set(text)) >= 5 and not text.startswith("django-insecure-"))
    return text


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError


def data_folder(default: Path) -> Path:
    folder = read("TWOFOLD_DATA_DIR", Path, default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        if error.errno in {errno.ENOSPC, errno.EDQUOT}:
            raise
        raise ImproperlyConfigured(f"TWOFOLD_DATA_DIR must be a folder that can be written: {error}") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"TWOFOLD_DATA_DIR must be a folder that can be written, and {folder} is not.")
    return folder


def stored_secret(path: Path) -> str:
    """The key kept in the data folder. Linking makes it appear whole, and once, if processes race for it."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text(encoding="utf-8-sig").strip()
