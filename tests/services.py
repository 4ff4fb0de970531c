"""Private PostgreSQL, PgBouncer, Redis and Caddy servers, each in a folder of its own."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis
from time_machine import escape_hatch


def real_time():
    """`time.time()`, even while a test has moved the clock."""
    return escape_hatch.time.time() if escape_hatch.is_travelling() else time.time()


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

    def __init__(self, folder, durable=False, address=""):
        self.folder, self.durable, self.address = Path(folder), durable, address
        self.folder.mkdir(parents=True)
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-locale", "--no-sync")
        if address:
            (self.folder / "data/pg_hba.conf").write_text("local all all trust\nhost all all samenet trust\n")

    def _run(self, name, *arguments):
        user = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
        command = [postgres_program(name), "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=user, cwd=self.folder, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-k {self.folder} -c listen_addresses='{self.address}'" + ("" if self.durable else " -c fsync=off")
        self._run("pg_ctl", "start", "--wait", "-l", self.folder / "log", "-o", options)
        return self

    @property
    def is_running(self):
        return (self.folder / "data/postmaster.pid").exists()

    def stop(self, mode="immediate"):
        if self.is_running:
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    @contextmanager
    def paused(self):
        """Its sockets stay open, and nothing answers on them."""
        head = psutil.Process(int((self.folder / "data/postmaster.pid").read_text().split()[0]))
        head.suspend()
        family = head.children()
        try:
            _each(psutil.Process.suspend, family)
            yield
        finally:
            _each(psutil.Process.resume, [*family, head])

    def create(self, name):
        """Make an empty database and return its URL."""
        with psycopg.connect(host=str(self.folder), user="postgres", autocommit=True) as connection:
            connection.execute(f'CREATE DATABASE "{name}"')
        return f"postgres://postgres@/{name}?host={self.folder}"


def _each(action, processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            action(process)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def listening(command, folder, **options):
    """Run a server until the block ends."""
    with (folder / "log").open("w") as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log, **options)

    def listens():
        assert process.poll() is None, (folder / "log").read_text()
        return any(each.laddr for one in [process, *process.children()] for each in one.net_connections("all"))

    try:
        wait_until(listens, what=command[0])
        yield process
    finally:
        with suppress(psutil.NoSuchProcess):
            _each(psutil.Process.kill, [process, *process.children(recursive=True)])
        process.wait()


@contextmanager
def pgbouncer(postgres, name):
    """Yields the URL of a database through a small pool in transaction mode, which hands out connections in turn."""
    (folder := postgres.folder / "pooler").mkdir()
    folder.chmod(0o777)
    (folder / "pooler.ini").write_text(
        f"[databases]\n{name} = host={postgres.folder} user=postgres\n"
        f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 5432\nauth_type = any\n"
        "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
    )
    command = [shutil.which("pgbouncer") or "/usr/sbin/pgbouncer", "pooler.ini"]
    with listening(command, folder, user="postgres" if os.geteuid() == 0 else None):
        yield f"postgres://postgres@/{name}?host={folder}"


@contextmanager
def caddy(folder, upstream_port, seconds=None, hosts=("127.0.0.1",)):
    """deploy/Caddyfile on loopback without TLS, with every timeout cut to `seconds` if given. Yields the process."""
    folder.mkdir()
    text = (Path(__file__).parents[1] / "deploy/Caddyfile").read_text()
    text = text.replace("{\n", "{\nadmin off\ndefault_bind 127.0.0.1\n", 1)
    if seconds:
        text = re.sub(r"\b(read_header|read_body) \d+s", rf"\1 {seconds}s", text)
        text = re.sub(r"\bwrite \d+m", f"write {seconds + 2}s", text)  # Longer, to leave time for a refusal.
        text = re.sub(r"keepalive \d+s", "keepalive 1s", text)
        text = text.replace("health_interval 1s", "health_interval 1h")  # Its checks would keep a connection open.
    (folder / "Caddyfile").write_text(text)
    port = free_port()
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "DOMAIN": f"http://127.0.0.1:{port}"}
    environment["WEB_HOSTS"] = " ".join(f"{host}:{upstream_port}" for host in hosts)
    with listening(["caddy", "run"], folder, env=environment) as process:
        process.port = port
        yield process


class Redis:
    def __init__(self, folder, address=None):
        self.folder = Path(folder)
        self.network = ["--bind", address, "--protected-mode", "no"] if address else ["--port", "0"]
        self.folder.mkdir(parents=True)
        self.url = f"unix://{self.folder}/socket"

    def start(self):
        command = ["redis-server", *self.network, "--unixsocket", self.folder / "socket", "--save", ""]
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
