"""A site on several machines. They share PostgreSQL, Redis and their settings, and those have no SECRET_KEY."""

import shutil
from contextlib import ExitStack, contextmanager, suppress

import psutil
from prometheus_client.parser import text_string_to_metric_families

from server.backends.postgresql import Connection
from tests.processes.cluster.network import Network
from tests.processes.sites import Site, prepared_folder
from tests.processes.visitor import Visitor
from tests.services import Postgres, Redis, caddy, wait_until

PORT = 8000
TOKEN = "the-scrapers-token"


def scrape(server, path="/metrics"):
    answer = Visitor(server, Authorization=f"Bearer {TOKEN}").get(path)
    assert answer.status == 200, answer.text
    return [sample for family in text_string_to_metric_families(answer.text) for sample in family.samples]


def total(samples, name, **labels):
    return sum(each.value for each in samples if each.name == name and labels.items() <= each.labels.items())


def cpu_seconds(process):
    """Of the process and all under it, ended or not."""
    seconds = 0
    for each in [process, *process.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            seconds += sum(each.cpu_times()[:4])
    return seconds


class Host(Site):
    """A machine that runs `serve` with some roles, and has a data folder of its own."""

    def __init__(self, machine, roles, variables):
        super().__init__(clock=None, quiet=True, **variables)
        self.machine, self.address, self.port, self.only = machine, machine.address, PORT, roles

    def switch_on(self, collected=True):
        if collected and "web" in self.only:
            shutil.copytree(prepared_folder("embedded") / "static", self.data / "static")
        command = [*self.command, "serve", "--host", "0.0.0.0", "--only", *self.only]
        with self.machine.entered(), (self.folder / "log").open("a") as log:
            self.process = psutil.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        return self

    def is_up(self):
        assert self.process.poll() is None, self.log
        return ("is running at" if "web" in self.only else "Starting") in self.log

    def kill(self):
        """Its counts are in memory, so a power cut takes them too."""
        children = self.process.children() if self.process and self.process.poll() is None else []
        folders = {child.environ().get("PROMETHEUS_MULTIPROC_DIR") for child in children} - {None}
        super().kill()
        for folder in folders:
            shutil.rmtree(folder)

    def moves_served(self):
        return total(scrape(self), "twofold_requests_total", kind="moves", status="200")


class Cluster(Site):
    """To its players it is a `Site`, whose port is Caddy's. The test reads the database over a socket file."""

    def __init__(self, clock, durable=False, coach=True, **variables):
        super().__init__(clock=clock, quiet=True)
        self._durable, self._coach, self.hosts = durable, coach, []
        clock_file = {name: self.environment[name] for name in self.environment.keys() & {"CLOCK_FILE"}}
        self._settings = {"METRICS_TOKEN": TOKEN, **clock_file, **variables}

    def __enter__(self):
        with ExitStack() as self._stack:
            self.network = self._stack.enter_context(Network())
            self._stack.push(super().__exit__)
            self._start_stores()
            self._start_hosts()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, *failure):
        self._stack.__exit__(*failure)

    def _start_stores(self):
        self.database_machine, self.redis_machine = self.network.add(), self.network.add()
        with self.database_machine.entered():
            self.postgres = Postgres(self.folder / "postgresql", self._durable, self.database_machine.address).start()
        with self.redis_machine.entered():
            self.redis = Redis(self.folder / "redis", self.redis_machine.address).start()
        self.environment.update(DATABASE_URL=self.postgres.create("twofold"), REDIS_URL=self.redis.url)
        self._settings["DATABASE_URL"] = f"postgres://postgres@{self.database_machine.address}/twofold"
        self._settings["REDIS_URL"] = f"redis://{self.redis_machine.address}/0"

    def _start_hosts(self):
        """All at once, on an empty database. Caddy also knows of a third web machine, which is off."""
        self.webs, self.spare = [self.add("web"), self.add("web")], self.add("web")
        self.workers = [self.add("worker"), self.add("worker", *["coach"] * self._coach)]
        self.beat = self.add("beat")
        starting = [
            host.switch_on(collected=host is not self.webs[1]) for host in [*self.webs, *self.workers, self.beat]
        ]
        wait_until(lambda: all(host.is_up() for host in starting), 300, "every machine")
        self.environment["SECRET_KEY"] = (self.beat.data / "secret-key").read_text()
        addresses = [host.address for host in [*self.webs, self.spare]]
        self.proxy = self._stack.enter_context(caddy(self.folder / "caddy", PORT, hosts=addresses))
        self.port = self.proxy.port

    def add(self, *roles):
        self.hosts.append(host := self._stack.enter_context(Host(self.network.add(), roles, self._settings)))
        return host

    def cut_power(self, host):
        self.network.unplug(host.machine)
        host.kill()

    @contextmanager
    def locking(self, machine, player):
        """A transaction on that machine holds a player's lock, as a move or a verification does."""
        with machine.entered():
            connection = Connection.connect(self._settings["DATABASE_URL"])
        try:
            connection.execute("SELECT 1 FROM accounts_player WHERE id = %s FOR NO KEY UPDATE", [player])
            yield
        finally:
            connection.close()
