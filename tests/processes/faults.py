"""Things that go wrong under a site while a crowd plays on it."""

import time
from contextlib import contextmanager

from tests.processes.visitor import Visitor
from tests.services import wait_until


def kill_web_process(site, _seconds):
    site.role("web").kill()


def kill_web_server(site, _seconds):
    for process in site.web_processes():
        process.kill()


def kill_worker(site, _seconds):
    site.role("worker").kill()


def kill_everything(site, _seconds):
    site.kill()
    site.start(*site.only)


def restart_postgresql(site, _seconds):
    site.postgres.stop("fast")
    site.postgres.start()


def crash_postgresql(site, _seconds):
    site.postgres.stop("immediate")
    time.sleep(2)
    site.postgres.start()


def take_broker_down(site, seconds):
    with broker_down(site):
        time.sleep(seconds)


@contextmanager
def broker_down(site):
    """Redis is killed, or the embedded queue's folder gives way to a file. Either loses what it held."""
    queue = site.data / "queue"
    if site.redis:
        site.redis.stop()
    else:
        wait_until(lambda: _block(queue), what="the queue to be blocked")
    try:
        yield
    finally:
        site.redis.start() if site.redis else queue.unlink()


def _block(queue):
    if queue.exists():
        queue.rename(queue.with_name(f"lost-{time.time_ns()}"))
    try:
        queue.touch(exist_ok=False)
    except FileExistsError:  # The polling worker made the folder again first.
        return False
    return True


_COMMON = [kill_web_process, kill_web_server, kill_worker, take_broker_down, kill_everything]
FAULTS = {"embedded": _COMMON, "hosted": [restart_postgresql, crash_postgresql, *_COMMON]}


def wait_for_play(crowd, fault=None):
    """Wait until every player has had a new batch confirmed, and return how long that took."""
    began, before = time.monotonic(), {gamer: len(gamer.batches) for gamer in crowd.gamers}

    def stalled():
        # Two, since the answer to one may have been on its way before the fault.
        return [gamer for gamer, count in before.items() if len(gamer.batches) < count + 2]

    def resumed():
        crowd.raise_failures()
        return not stalled()

    try:
        wait_until(resumed, 90, "play to resume")
    except AssertionError as failure:
        if fault:
            failure.add_note(f"The fault was {fault.__name__}.")
        errors = [gamer.errors[-3:] for gamer in stalled()]
        failure.add_note(f"{len(errors)} of {len(before)} players had not resumed. Their last errors: {errors[:10]}")
        raise
    return time.monotonic() - began


def time_a_visit(site, name):
    """The seconds that a member's sign-in, new game, move and finish each take."""
    visitor, marks = Visitor(site), [time.monotonic()]
    assert visitor.sign_in(name).status == 302
    marks.append(time.monotonic())
    game = visitor.new_game("sprint")
    marks.append(time.monotonic())
    visitor.play(game)
    marks.append(time.monotonic())
    assert not visitor.play(game, 300).open
    marks.append(time.monotonic())
    steps = ["sign-in", "new game", "move", "finish"]
    return game, {step: end - start for step, start, end in zip(steps, marks, marks[1:], strict=False)}
