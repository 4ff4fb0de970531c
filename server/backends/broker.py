"""The embedded broker: kombu's filesystem transport, with messages that appear whole and are taken once."""

import os
import time
import uuid
from collections.abc import Iterator
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Tasks go straight to their queue, so the stock transport's routing files are not needed.
    supports_fanout = False

    def get_table(self, exchange: str) -> Any:
        return virtual.Channel.get_table(self, exchange)

    def _folder(self, queue: str) -> Path:
        folder = Path(self.transport_options["folder"], queue)
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def _messages(self, queue: str) -> Iterator[Path]:
        """By priority, then oldest first. Sorting names is many times quicker than sorting paths."""
        folder = self._folder(queue)
        return (folder / name for name in sorted(os.listdir(folder)) if name.endswith(".message"))  # noqa: PTH208

    def _put(self, queue: str, message: Any, **_: Any) -> None:  # type: ignore[override]
        priority = message["properties"]["priority"]
        draft = self._folder(queue) / f"{priority}-{time.time_ns()}-{uuid.uuid4().hex}.draft"
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(".message"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            try:
                text = path.read_text()
                path.unlink()
                return loads(text)
            except (FileNotFoundError, ValueError):
                continue  # Another worker took it, or a power cut emptied it; the sweep queues it again.
        raise Empty

    def _size(self, queue: str) -> int:
        return sum(1 for _ in self._messages(queue))


class Transport(filesystem.Transport):
    Channel = Channel
