"""Progress bars and tables for the commands."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from rich import box, progress
from rich.console import Console
from rich.table import Table

Item = TypeVar("Item")


def progress_bar() -> progress.Progress:
    """Drawn on standard error, and only for a terminal, so that output can be piped."""
    console = Console(stderr=True)
    columns = (*progress.Progress.get_default_columns(), progress.MofNCompleteColumn())
    return progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def track(items: Iterable[Item], label: str, total: int) -> Iterable[Item]:
    with progress_bar() as bar:
        yield from bar.track(items, total, description=label)


def board_text(cells: Sequence[int]) -> str:
    """A 4×4 board, with a dot for each empty square."""
    return "\n".join("".join(f"{tile or '.':>6}" for tile in cells[n : n + 4]) for n in range(0, 16, 4))


def table_text(title: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    """A table that is also valid Markdown, with figures aligned to the right."""
    table = Table(box=box.MARKDOWN)
    for place, column in enumerate(columns):
        table.add_column(column, justify="right" if place else "left")
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row))
    console = Console(color_system=None, width=110)
    with console.capture() as capture:
        console.print(table)
    return f"{title}\n\n{capture.get().strip()}\n"
