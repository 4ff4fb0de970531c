"""Carry packets between two links, late: slow_cable.py LINK LINK SECONDS. Not every kernel has netem."""

import select
import socket
import sys
import time
from collections import deque

_EVERY_PROTOCOL = 3
_SOL_PACKET, _WITH_OFFLOAD_HEADER, _IGNORE_OUTGOING = 263, 15, 23


def tap(link):
    end = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
    end.setsockopt(_SOL_PACKET, _WITH_OFFLOAD_HEADER, 1)  # Checksums on a virtual link are left unfinished.
    end.setsockopt(_SOL_PACKET, _IGNORE_OUTGOING, 1)
    end.bind((link, _EVERY_PROTOCOL))
    return end


def carry(one, other, seconds):
    on_their_way = deque()
    while True:
        pause = max(on_their_way[0][0] - time.monotonic(), 0) if on_their_way else None
        for source in select.select([one, other], [], [], pause)[0]:
            on_their_way.append((time.monotonic() + seconds, other if source is one else one, source.recv(1 << 17)))
        while on_their_way and on_their_way[0][0] <= time.monotonic():
            _, target, packet = on_their_way.popleft()
            target.send(packet)


if __name__ == "__main__":
    ends = tap(sys.argv[1]), tap(sys.argv[2])
    print("ready", flush=True)
    carry(*ends, float(sys.argv[3]))
