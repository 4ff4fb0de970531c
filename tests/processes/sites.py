"""A real site in a scratch folder: `serve` and, when it is hosted, a PostgreSQL and a Redis of its own."""

import fcntl
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil
import psycopg
from django.conf import settings

from tests.services import Postgres, Redis, postgres_program, real_time, wait_until

ROOT = Path(__file__).parents[2]
NOON = datetime(2026, 11, 10, 12, 1, tzinfo=UTC)
SET_UPS = ["embedded", "hosted"]
_MARKS = {"web": ".web ", "worker": "--queues default", "coach": "--queues coach", "beat": " beat"}
_MANAGE = [sys.executable, ROOT / "manage.py"]


def plain_environment():
    """Enough to run programs, and none of the developer's own settings."""
    return {name: os.environ[name] for name in ("PATH", "HOME", "LANG", "TMPDIR") if name in os.environ}


class Site:
    """Its processes live at `clock`, or at the real time if that is None. Use it in a `with`."""

    def __init__(self, set_up="embedded", clock=NOON, durable=False, quiet=False, root=ROOT, **variables):
        self.folder = Path(tempfile.mkdtemp(dir=settings.SCRATCH))
        self.folder.chmod(0o755)
        self.data, self.port, self.command = self.folder / "data", 0, [sys.executable, root / "manage.py"]
        self.process = self.postgres = self.redis = self._database_url = None
        self.quiet, self.root = quiet, root
        # Each web process costs seconds to start, so a test that is about several asks for them.
        own = {"TWOFOLD_DATA_DIR": str(self.data), "WEB_PROCESSES": "1", "PYTHONPATH": f"{Path(__file__).parent}/clock"}
        if "PYTEST_XDIST_WORKER" in os.environ:
            own["EQUAL_PRIORITIES"] = "1"
        self.environment = {**plain_environment(), **own, **variables}
        if clock:
            self.set_clock(clock)
            self.environment["CLOCK_FILE"] = f"{self.folder}/clock"
        if set_up == "hosted":
            self.postgres = Postgres(self.folder / "postgresql", durable).start()
            self.redis = Redis(self.folder / "redis").start()
            self._database_url = self.postgres.create("twofold")
            self.environment.update(DATABASE_URL=self._database_url, REDIS_URL=self.redis.url)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.kill()
        for server in filter(None, [self.redis, self.postgres]):
            server.stop()
        if failure or not self.quiet:  # pytest shows this only beside a test that failed.
            print(self.log[-6000:], file=sys.stderr)
        shutil.rmtree(self.folder)

    def start(self, *only, prepared=True):
        """Run `serve`, with only these roles if any are named, and wait for its address.

        A new site gets a copy of the static files and the migrated database, unless `prepared` is false.
        """
        if prepared:
            self._copy_prepared()
        self.only = only
        seen, serves = len(self.log), not only or "web" in only
        command = [*self.command, "serve", "--port", str(self.port), *(["--only", *only] if only else [])]
        with (self.folder / "log").open("a") as log:
            self.process = psutil.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)

        def ready():
            assert self.process.poll() is None, self.log
            return re.search(r"running at http://127.0.0.1:(\d+)/" if serves else "Starting", self.log[seen:])

        found = wait_until(ready, 120, "serve to start")
        if serves:
            self.port = int(found[1])
            wait_until(self.all_listen, 60, "every web process")
        return self

    def _copy_prepared(self):
        if not (self.data / "static/.sources").exists():
            shutil.copytree(prepared_folder("embedded") / "static", self.data / "static", dirs_exist_ok=True)
        if self.command != _MANAGE or self.environment.get("DATABASE_URL") != self._database_url:
            return
        if not self.postgres:
            if not (self.data / "twofold.sqlite3").exists():
                shutil.copy(prepared_folder("embedded") / "twofold.sqlite3", self.data)
        elif self.postgres.is_running and not self.value("SELECT to_regclass('django_migrations')"):
            restore = [
                postgres_program("pg_restore"),
                "--dbname",
                self._database_url,
                prepared_folder("hosted") / "dump",
            ]
            subprocess.run(restore, check=True)

    def all_listen(self):
        return all(any(each.status == "LISTEN" for each in web.net_connections()) for web in self.web_processes())

    @contextmanager
    def changed(self, name, addition, folder):
        """Run another release for a while: a copy of this one, with an addition to one file."""
        leave_out = shutil.ignore_patterns(".*", "node_modules", "tests", "docs")
        shutil.copytree(ROOT, folder, ignore=leave_out, dirs_exist_ok=True)
        (folder / name).write_text((folder / name).read_text() + addition)
        usual, self.command = self.command, [sys.executable, folder / "manage.py"]
        try:
            yield
        finally:
            self.command = usual

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.process.wait(60)

    def kill(self):
        """End `serve` and all under it at once, as a power cut would."""
        if self.process and self.process.poll() is None:
            self.process.suspend()
            family = [*self.process.children(recursive=True), self.process]
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            wait_until(lambda: not any(map(is_alive, family)), what="the site to end")
            self.process.wait()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return path.read_text() if (path := self.folder / "log").exists() else ""

    def _children(self):
        for child in self.process.children():
            with suppress(psutil.NoSuchProcess):
                command = " ".join(child.cmdline())
                yield from ((name, child) for name, mark in _MARKS.items() if mark in command)

    def roles(self):
        return dict(self._children())

    def role(self, name):
        return wait_until(lambda: self.roles().get(name), 60, f"the {name} process")

    def web_processes(self):
        return [child for name, child in self._children() if name == "web"]

    def set_clock(self, moment):
        self._set_offset(moment.timestamp() - real_time())

    def skip(self, seconds):
        self._set_offset(self._offset + seconds)

    def _set_offset(self, seconds):
        self._offset = seconds
        (draft := self.folder / "clock.draft").write_text(str(seconds))
        draft.rename(self.folder / "clock")

    def run(self, command, cwd=None, **variables):
        options = {"env": self.environment | variables, "cwd": cwd or self.folder, "timeout": 180}
        return subprocess.run(command, capture_output=True, text=True, **options)

    def manage(self, *arguments, **variables):
        return self.run([*self.command, *arguments], **variables)

    def inside(self, function, *arguments):
        """Call a function of inside.py under this site's settings."""
        done = self.run([sys.executable, "-m", "tests.processes.inside", function, json.dumps(arguments)], self.root)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def connect(self, file="twofold.sqlite3"):
        if self.postgres:
            return closing(psycopg.connect(self.environment["DATABASE_URL"]))
        return closing(sqlite3.connect(self.data / file, timeout=30))

    def value(self, query):
        with self.connect() as database:
            return (database.execute(query).fetchone() or [None])[0]


def prepared_folder(set_up):
    """A folder with what a first start leaves behind. It is made once for all workers."""
    folder = settings.SHARED_SCRATCH / f"prepared-{set_up}"
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            with Site(set_up, quiet=True) as site:
                call = "migrate()" if site.postgres else "migrate(); startup.collect_static()"
                done = site.manage("shell", "--command", f"from server.processes import startup; startup.{call}")
                assert done.returncode == 0, done.stderr
                if site.postgres:
                    dump = [postgres_program("pg_dump"), "--format=custom", "--file", site.data / "dump"]
                    subprocess.run([*dump, site.environment["DATABASE_URL"]], check=True)
                site.data.rename(folder)
    return folder


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
