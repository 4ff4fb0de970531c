"""Machines on a private network, each in a network namespace of its own.

The namespaces have no names and no link to the real network. The kernel removes each with its last process.
"""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

_CLONE_NEWNET = 0x40000000
_OWN = Path("/proc/thread-self/ns/net")
_SUBNET = "192.0.2"  # Reserved for examples.
_IP = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")


def _call(name, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _ip(*commands):
    done = subprocess.run([_IP, "-batch", "-"], input="\n".join(commands), capture_output=True, text=True)
    if done.returncode:
        raise OSError(done.stderr)


@contextmanager
def _returning():
    with _OWN.open() as before:
        try:
            yield
        finally:
            if not os.path.samestat(os.fstat(before.fileno()), _OWN.stat()):
                _call("setns", before.fileno(), _CLONE_NEWNET)


class Machine:
    def __init__(self, number):
        self.address, self.cable = f"{_SUBNET}.{number}", f"cable{number}"
        with _returning():
            _call("unshare", _CLONE_NEWNET)
            self.namespace = os.open(_OWN, os.O_RDONLY)

    @contextmanager
    def entered(self):
        """The sockets, threads and processes that this thread makes meanwhile are on the machine."""
        with _returning():
            _call("setns", self.namespace, _CLONE_NEWNET)
            yield

    def configure(self, *commands):
        with self.entered():
            _ip(*commands)


class Network:
    """In a `with`, the calling thread is on `front`, the machine that has the switch. It skips where it cannot be."""

    def __enter__(self):
        if not _IP:
            pytest.skip("Network namespaces need `ip`, from iproute2.")
        self._count = 0
        with ExitStack() as stack:
            self._stack = stack
            try:
                self.front = self._machine()
                self.front.configure("link set lo up", "link add switch type bridge", "link set switch up")
            except OSError as error:
                pytest.skip(f"Network namespaces cannot be made here; they need root on Linux: {error}")
            self.front.configure(f"address add {self.front.address}/24 dev switch")
            stack.enter_context(self.front.entered())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _machine(self):
        self._count += 1
        machine = Machine(self._count)
        self._stack.callback(os.close, machine.namespace)
        return machine

    def add(self):
        machine = self._machine()
        far_end = f"peer name eth0 netns /proc/{os.getpid()}/fd/{machine.namespace}"
        self.front.configure(f"link add {machine.cable} type veth {far_end}", f"link set {machine.cable} up")
        machine.configure("link set lo up", f"address add {machine.address}/24 dev eth0", "link set eth0 up")
        self.plug_in(machine)
        return machine

    def plug_in(self, machine):
        self.front.configure(f"link set {machine.cable} master switch")

    def unplug(self, machine):
        """Its packets vanish, so nobody is told that their connections to it have ended."""
        self.front.configure(f"link set {machine.cable} nomaster")

    @contextmanager
    def cut(self, one, other):
        """Packets between the two vanish: each sends them to a network card that does not exist."""
        pairs = [(one, other), (other, one)]
        for here, there in pairs:
            here.configure(f"neighbour replace {there.address} lladdr 02:00:00:00:00:00 dev eth0 nud permanent")
        try:
            yield
        finally:
            for here, there in pairs:
                here.configure(f"neighbour delete {there.address} dev eth0")

    @contextmanager
    def delayed(self, machine, seconds):
        """Each round trip to the machine takes this much longer, on connections that are open already too."""
        pair = [
            "link add slow type veth peer name slow-port",
            "link set slow up",
            "link set slow-port master switch up",
        ]
        self.front.configure(*pair)
        command = [
            sys.executable,
            "-P",
            Path(__file__).with_name("slow_cable.py"),
            machine.cable,
            "slow",
            str(seconds / 2),
        ]
        self.unplug(machine)
        with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
            try:
                assert relay.stdout.readline()
                yield
            finally:
                relay.kill()
                self.front.configure("link delete slow")
                self.plug_in(machine)
