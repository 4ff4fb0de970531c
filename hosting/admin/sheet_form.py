"""The form that turns a pasted list into usernames."""

import uuid
from hashlib import sha256
from typing import NamedTuple

from django import forms
from django.utils.functional import cached_property

from hosting import name_lists
from hosting.name_lists import MOST_NAMES, Table
from hosting.usernames import Username, usernames_for


class Row(NamedTuple):
    cells: list[str]
    username: Username | None  # None if the row is not ticked.


class ListForm(forms.Form):
    """Its ticks are `row` and `column`. They apply while `ticked_for` names the same list; else they are guessed."""

    # Chosen when the form is drawn, so that sending it twice makes one sheet.
    sheet = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)
    label = forms.CharField(label="For whom", max_length=60, help_text="Such as Class 7B.")
    names = forms.CharField(
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text=f"One person a line, up to {MOST_NAMES}. You can paste columns from a spreadsheet.",
    )
    plain_letters = forms.BooleanField(
        required=False, initial=True, help_text="Seán becomes Sean, which any keyboard can type."
    )

    def clean_names(self) -> Table:
        return name_lists.read(self.cleaned_data["names"])

    @property
    def table(self) -> Table:
        table: Table = self.cleaned_data["names"]
        return table

    @cached_property
    def fingerprint(self) -> str:
        return sha256(repr(self.table.rows).encode()).hexdigest()[:16]

    @cached_property
    def columns(self) -> list[bool]:
        return self._ticks("column", len(self.table.rows[0]), self.table.likely_columns())

    @cached_property
    def rows(self) -> list[Row]:
        columns = [index for index, is_ticked in enumerate(self.columns) if is_ticked]
        ticks = self._ticks("row", len(self.table.rows), self.table.likely_rows())
        people = [self.table.name_in(row, columns) for row, is_ticked in enumerate(ticks) if is_ticked]
        usernames = iter(usernames_for(people, self.cleaned_data["plain_letters"]))
        return [
            Row(cells, next(usernames) if tick else None) for cells, tick in zip(self.table.rows, ticks, strict=True)
        ]

    @property
    def usernames(self) -> list[str]:
        return [row.username.text for row in self.rows if row.username and not row.username.refusal]

    @property
    def refused_count(self) -> int:
        return sum(bool(row.username and row.username.refusal) for row in self.rows)

    def why_not_make(self, shown: list[str]) -> str:
        """Only usernames that staff have seen are made."""
        if not self.usernames:
            return "Nothing was made: no ticked row gives a username."
        if len(self.usernames) > MOST_NAMES:
            return f"Nothing was made: that is {len(self.usernames)} names, and one sheet takes {MOST_NAMES}."
        if not set(self.usernames) <= set(shown):
            return "Nothing was made yet, because the usernames have changed. Check them below, and press Make again."
        return ""

    def _ticks(self, name: str, count: int, guess: list[int]) -> list[bool]:
        is_same_list = self.data.get("ticked_for") == self.fingerprint
        ticked = self.data.getlist(name) if is_same_list else list(map(str, guess))  # type: ignore[attr-defined]
        return [str(index) in ticked for index in range(count)]
