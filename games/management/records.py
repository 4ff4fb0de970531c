"""Reading a game named on the command line, in any format that can be imported."""

import sys
from pathlib import Path

from django.core.management import CommandError, CommandParser

from games.engine import Record, RecordError
from games.formats import MAX_FILE_BYTES, Game, PartlyRead, read_file


def add_game_arguments(parser: CommandParser) -> None:
    parser.add_argument("file", help='a record, a 2048verse replay or an andstatus game; "-" for standard input')
    parser.add_argument("--partial", action="store_true", help="if it is cut short or illegal, use what came before")


def load_game(path: str, partial: bool = False) -> Game:
    try:
        return read_file(_read(path))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    except PartlyRead as error:
        if partial:
            return error.game
        raise CommandError(f"{error} Add --partial to use it up to move {error.game.state.move_count:,}.") from None
    except RecordError as error:
        raise CommandError(str(error)) from None


def load_record(path: str, partial: bool = False) -> Record:
    return load_game(path, partial).record


def _read(path: str) -> bytes:
    """It takes in no more than is needed to see that the file is too large."""
    if path == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    with Path(path).expanduser().open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
