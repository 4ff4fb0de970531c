"""Reading a record named on the command line."""

import sys
from pathlib import Path

from django.core.management import CommandError

from games.engine import Record, RecordError, read_record
from games.engine.reading import MAX_RECORD_BYTES


def load_record(path: str) -> Record:
    """Read the file, or standard input for "-", taking in no more than it takes to see that it is too large."""
    try:
        if path == "-":
            return read_record(sys.stdin.buffer.read(MAX_RECORD_BYTES + 1))
        with Path(path).expanduser().open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except RecordError as error:
        raise CommandError(str(error)) from None
