"""Private PostgreSQL and Redis servers on unix sockets, each in a folder of its own."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import psycopg
import redis


def wait_until(condition, seconds=30, what="the condition"):
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}."
        time.sleep(0.05)
    return value


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    program = str(found[-1]) if found else shutil.which(name)
    assert program, f"PostgreSQL's {name} is missing; scripts/test installs it."
    return program


class Postgres:
    """`folder` must be short enough for a socket's path, and open to the postgres user."""

    def __init__(self, folder, durable=False):
        self.folder, self.durable = Path(folder), durable
        self.folder.mkdir(parents=True)
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync")

    def _run(self, name, *arguments):
        user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
        command = [postgres_program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-k {self.folder} -c listen_addresses=''" + ("" if self.durable else " -c fsync=off")
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)
        return self

    def stop(self, mode="immediate"):
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def create(self, name):
        """Make an empty database and return its URL."""
        with psycopg.connect(host=str(self.folder), user="postgres", autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return f"postgres://postgres@/{name}?host={self.folder}"


class Redis:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True)
        self.url = f"unix://{self.folder}/socket"

    def start(self):
        command = ["redis-server", "--port", "0", "--unixsocket", self.folder / "socket", "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(self._answers, what="Redis")
        return self

    def _answers(self):
        try:
            with redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def stop(self):
        self.process.kill()
        self.process.wait()
