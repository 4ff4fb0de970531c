"""Checking the arguments of the bots' commands."""

import os
from argparse import ArgumentTypeError
from pathlib import Path

from django.core.management import CommandError

_MOST = 1_000_000


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 1 <= int(text) <= _MOST):
        raise ArgumentTypeError(f"must be a whole number from 1 to {_MOST:,}, not {text!r}")
    return int(text)


def output_path(chosen: Path | str | None, default: Path) -> Path:
    """The file to write. Fails now if it cannot be written, rather than after many minutes of work."""
    path = Path(chosen).expanduser() if chosen else default
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise CommandError(f"Cannot write {path}: it must be a file in a folder that you can write to.")
    return path
