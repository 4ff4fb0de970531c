"""Running several programs as one: each is restarted if it dies, and all stop together."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

STOP_SECONDS = 8
ONLY_WHEN_IDLE = 10  # A niceness.
_PR_SET_PDEATHSIG = 1
logger = logging.getLogger(__name__)


@dataclass
class Child:
    name: str
    command: list[str]
    folder: Path
    niceness: int = 0
    cores: Sequence[int] = ()  # With none named, it may use any.
    process: subprocess.Popen[bytes] | None = None
    started_at: float = 0
    pause: float = 0

    def start(self, environment: Mapping[str, str]) -> None:
        # In a group of its own, so that Ctrl+C reaches only the supervisor, and its helpers can be found.
        # Not a session of its own: Linux would give each session an equal share, whatever its niceness.
        self.process = subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            process_group=0,
            preexec_fn=self._prepare,
        )
        self.started_at = time.monotonic()

    def _prepare(self) -> None:
        os.nice(self.niceness)
        if self.niceness == ONLY_WHEN_IDLE and sys.platform == "linux":
            # However nice it is, a process keeps its core for a time slice, while one that holds a lock waits.
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        if self.cores and sys.platform == "linux":
            with suppress(OSError):  # A container can lose cores while it runs.
                os.sched_setaffinity(0, self.cores)
        if sys.platform == "linux":  # Stop even if the supervisor is killed outright.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)

    def keep_running(self, environment: Mapping[str, str]) -> None:
        """Start it if it is not running, waiting longer each time that it exits soon after starting."""
        if self.process and (code := self.process.poll()) is not None:
            logger.warning("The %s process ended with code %d; starting it again", self.name, code)
            self.kill()
            self.pause = 0 if time.monotonic() - self.started_at > 30 else min(2 * self.pause + 1, 30)
        if not self.process and time.monotonic() >= self.started_at + self.pause:
            self.start(environment)

    def kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


def stop(children: list[Child]) -> None:
    """Ask all to stop, and kill those that haven't in time. The sweep queues their work again."""
    running = [child.process for child in children if child.process]
    for process in running:
        process.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for process in running:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
    for child in children:
        child.kill()
