"""A pasted list of people, as a table. Staff tick the columns and rows that make the names. This suggests which."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from itertools import zip_longest

from django.core.exceptions import ValidationError

MOST_NAMES = 200
MOST_ROWS = MOST_NAMES + 20  # With room for titles and headings.
MOST_COLUMNS = 40
_USERNAME_HEADING = re.compile(r"user ?name|login|ユーザー名", re.IGNORECASE)
_NAME_HEADING = re.compile(
    r"((first|last|middle|given|family|full|preferred|legal|student|pupil|player)[ _]?)?names?(\(s\))?"
    r"|(sur|fore)name(s|\(s\))?|first|last|middle|(student|pupil|player)s?|(生徒|児童)?(氏名|名前)|名字|苗字|姓|名",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"\d.*|\W*|[^@\s]+@[^@\s]+", re.DOTALL)  # A number, a date, a class, an address.
_LIST_MARK = re.compile(r"^(\d+[.)]\s+|[-*•]\s+|\d+\s+(?=\D+$))")
_TITLE = re.compile(r"\d|^class\b", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    rows: list[list[str]]  # All of one width, and none empty.

    def name_in(self, row: int, columns: list[int]) -> str:
        return " ".join(filter(None, (_LIST_MARK.sub("", self.rows[row][column]) for column in columns)))

    def likely_rows(self) -> list[int]:
        if (top := self._heading_row()) is None:
            return list(range(len(self.rows)))
        return [row for row in range(top + 1, len(self.rows)) if self.rows[row] != self.rows[top]]

    def likely_columns(self) -> list[int]:
        """The usernames if everyone has one, or else the columns that seem to hold names."""
        top, people = self._heading_row(), [self.rows[row] for row in self.likely_rows()]
        headings = self.rows[top] if top is not None else [""] * len(self.rows[0])
        columns = list(enumerate(zip(headings, *people, strict=True)))
        logins = [index for index, (heading, *cells) in columns if _USERNAME_HEADING.fullmatch(heading) and all(cells)]
        names = [index for index, (heading, *cells) in columns if _holds_names(heading, cells)]
        return logins[:1] or names or [0]

    def _heading_row(self) -> int | None:
        for index, (row, following) in enumerate(zip_longest(self.rows, self.rows[1:], fillvalue=list[str]())):
            # A word that the next row repeats, such as "Student", is no heading.
            if any(_is_heading(cell) and cell not in following for cell in row):
                return index if all(_is_title(above, row) for above in self.rows[:index]) else None
        return None


def read(text: str) -> Table:
    """Raises ValidationError if there is nothing in it, or too much."""
    text = unicodedata.normalize("NFKC", text.replace("\ufeff", "").replace("\0", ""))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=_delimiter(text), skipinitialspace=True)
    try:
        rows = [cells for row in reader if any(cells := [cell.strip() for cell in row])]
    except csv.Error:
        raise ValidationError(f"Line {reader.line_num:,} is far too long to hold a name.") from None
    if not rows:
        raise ValidationError("There are no names in that.")
    if len(rows) > MOST_ROWS:
        raise ValidationError(f"That is {len(rows):,} rows. One sheet takes {MOST_NAMES} names.")
    if (width := max(map(len, rows))) > MOST_COLUMNS:
        raise ValidationError(f"That is {width:,} columns. Paste at most {MOST_COLUMNS}, with one person on each line.")
    return Table([row + [""] * (width - len(row)) for row in rows])


def _delimiter(text: str) -> str:
    """A spreadsheet pastes tabs. A saved one has the same mark on most lines."""
    lines = [line for line in text.splitlines() if line.strip()]
    marks = [mark for mark in ";," if 2 * sum(mark in line for line in lines) > len(lines)]
    return marks[0] if marks and "\t" not in text else "\t"


def _is_heading(cell: str) -> bool:
    return bool(_NAME_HEADING.fullmatch(cell) or _USERNAME_HEADING.fullmatch(cell))


def _is_title(row: list[str], headings: list[str]) -> bool:
    return sum(map(bool, row)) < sum(map(bool, headings)) or bool(_TITLE.search(" ".join(row)))


def _holds_names(heading: str, cells: list[str]) -> bool:
    if heading:
        return bool(_NAME_HEADING.fullmatch(heading))
    filled = [_LIST_MARK.sub("", cell) for cell in cells if cell]
    return 2 * sum(not _NOT_A_NAME.fullmatch(cell) for cell in filled) > len(filled)
