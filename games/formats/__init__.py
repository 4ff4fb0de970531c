"""Games as files: our own records, 2048verse replays and andstatus games."""

from games.formats.checking import Game, PartlyRead
from games.formats.files import MAX_FILE_BYTES, read_file, read_text, read_upload, too_large

__all__ = ["MAX_FILE_BYTES", "Game", "PartlyRead", "read_file", "read_text", "read_upload", "too_large"]
