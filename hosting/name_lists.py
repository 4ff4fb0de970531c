"""Reading a list of people as it comes from a spreadsheet, a mail or a keyboard."""

import csv
import re
import unicodedata
from itertools import zip_longest
from typing import NamedTuple

from django.core.exceptions import ValidationError

from accounts import names
from accounts.models import User

MOST_NAMES = 200
_USERNAME_HEADING = re.compile(r"user ?name|login|ユーザー名", re.IGNORECASE)
_NAME_HEADING = re.compile(
    r"((first|last|given|family|full|student|pupil|player)[ _]?)?names?|(sur|fore)name|(student|pupil|player)s?"
    r"|名前|氏名|姓|名",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r"[\d\W]+|\d{1,2}[A-Za-z]|[^@\s]+@[^@\s]+")  # A row's number, a date, a class, an address.
_LIST_MARK = re.compile(r"^(\d+[.)]|[-*•])\s+")
_DROPPED = re.compile("[\ufeff\u200b'’\"]")


class Line(NamedTuple):
    typed: str
    username: str
    refusal: str = ""


def people_in(text: str) -> list[str]:
    """One person a row, with the cells that hold their name joined. Raises ValidationError past `MOST_NAMES`."""
    rows = _rows(text)
    if headings := _headings(rows):
        columns = _named_columns(headings)
        below = [row for row in rows[rows.index(headings) :] if row != headings]
        people = [" ".join(cell for index, cell in enumerate(row) if index in columns) for row in below]
    elif len(rows) == 1 and len(rows[0]) > 2 and not any(map(_NOT_A_NAME.fullmatch, rows[0])):
        people = rows[0]  # Names side by side.
    else:
        people = [" ".join([cell for cell in row if cell and not _NOT_A_NAME.fullmatch(cell)] or row) for row in rows]
    people = [person.strip() for person in people if person.strip()]
    if len(people) > MOST_NAMES:
        raise ValidationError(f"That is {len(people):,} names. One sheet takes {MOST_NAMES}.")
    return people


def _rows(text: str) -> list[list[str]]:
    lines = unicodedata.normalize("NFKC", text.replace("\ufeff", "")).splitlines()
    parted_by = next((mark for mark in "\t;," if mark in text), "\t")
    read = (next(csv.reader([line], delimiter=parted_by, skipinitialspace=True)) for line in lines)
    return [cells for row in read if any(cells := [_LIST_MARK.sub("", cell.strip()) for cell in row])]


def _headings(rows: list[list[str]]) -> list[str]:
    """The row of headings, if any. Only narrower rows, such as a title, may stand above it."""
    widest_above = 0
    for row, following in zip_longest(rows, rows[1:], fillvalue=list[str]()):
        width = sum(map(bool, row))
        # A word that the next row repeats, such as "Student", is a value and no heading.
        if width > widest_above and any(row[index] not in following for index in _named_columns(row)):
            return row
        widest_above = max(widest_above, width)
    return []


def _named_columns(row: list[str]) -> list[int]:
    """If the row is one of headings, the columns that make the username."""
    usernames = [index for index, cell in enumerate(row) if _USERNAME_HEADING.fullmatch(cell)]
    return usernames[:1] or [index for index, cell in enumerate(row) if _NAME_HEADING.fullmatch(cell)]


def judge(people: list[str]) -> list[Line]:
    """The username for each person, or why they cannot have it."""
    lines, earlier = [], dict[str, str]()
    for typed in people:
        username = "_".join(_DROPPED.sub("", typed).replace(",", " ").split())
        lines.append(Line(typed, username, _refusal(username, earlier)))
        earlier.setdefault(names.look(username), typed)
    return lines


def _refusal(username: str, earlier: dict[str, str]) -> str:
    try:
        User.objects.clean_new_name(username)
    except ValidationError as error:
        return " ".join(error.messages)
    if twin := earlier.get(names.look(username)):
        return f"The list already has “{twin}”. If they are two people, add an initial to one."
    return ""
