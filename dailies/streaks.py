"""Counting streaks. A puzzle in `bridged` may be missing: it neither breaks a streak nor adds to it."""

from collections.abc import Iterable, Iterator, Set
from itertools import count

_DONE, _MISSED, _BRIDGED = "x", ".", "-"


class Days(Set[int]):
    """Puzzles as one character each, from number 0. Years of them are stored and counted in microseconds."""

    marks: str

    def __init__(self, numbers: Iterable[int] = (), marks: str = "") -> None:
        self.marks = numbers.marks if isinstance(numbers, Days) and not marks else _marked(marks, numbers, _DONE)

    def __contains__(self, number: object) -> bool:
        return isinstance(number, int) and 0 <= number < len(self.marks) and self.marks[number] == _DONE

    def __iter__(self) -> Iterator[int]:
        return (number for number, mark in enumerate(self.marks) if mark == _DONE)

    def __len__(self) -> int:
        return self.marks.count(_DONE)


def _marked(marks: str, numbers: Iterable[int], mark: str) -> str:
    changed = bytearray(marks, "ascii")
    for number in numbers:
        changed += _MISSED.encode() * (number + 1 - len(changed))
        changed[number] = ord(mark)
    return changed.decode()


def _marks(finished: Set[int], bridged: Set[int]) -> str:
    return _marked(Days(finished).marks, (number for number in bridged if number not in finished), _BRIDGED)


def current(finished: Set[int], bridged: Set[int], today: int) -> int:
    days = max(today + 1 if today in finished else today, 0)
    _, _, unbroken = _marks(finished, bridged)[:days].ljust(days, _MISSED).rpartition(_MISSED)
    return unbroken.count(_DONE)


def longest(finished: Set[int], bridged: Set[int]) -> int:
    return len(max(_marks(finished, bridged).replace(_BRIDGED, "").split(_MISSED)))


def next_needed(finished: Set[int], bridged: Set[int]) -> int:
    """The puzzle that must be finished for the latest streak to go on."""
    return next(n for n in count(len(Days(finished).marks)) if n not in bridged)
