from queue import Empty

import pytest
from kombu import Connection

from server.backends.broker import Transport
from tests.helpers import at_once


@pytest.fixture
def channel(tmp_path):
    return lambda: Connection(transport=Transport, transport_options={"folder": str(tmp_path)}).channel()


def put(channel, queue, body, priority=0):
    channel._put(queue, channel.prepare_message(body, priority))


def drain(channel):
    taken = []
    while True:
        try:
            taken.append(channel._get("default")["body"])
        except Empty:
            return taken


def test_messages_come_out_in_order_and_only_from_their_own_queue(channel):
    sender = channel()
    for queue, message in [("default", 1), ("coach", 2), ("default", 3)]:
        put(sender, queue, message)
    assert drain(channel()) == [1, 3]


def test_a_lower_priority_number_goes_first(channel):
    sender = channel()
    for body, priority in [("last", 9), ("slow", 4), ("urgent", 0), ("slow too", 4)]:
        put(sender, "default", body, priority)
    assert drain(channel()) == ["urgent", "slow", "slow too", "last"]


def test_racing_workers_take_each_message_once(channel):
    sender = channel()
    for number in range(300):
        put(sender, "default", number)
    shares = at_once(*[lambda: drain(channel())] * 4)
    assert sorted(number for share in shares for number in share) == list(range(300))


def test_a_half_written_or_emptied_message_does_not_stop_a_worker(channel, tmp_path):
    put(channel(), "default", "whole")
    (tmp_path / "default/0.draft").write_text('"not finished"')
    (tmp_path / "default/1.message").write_text("")
    assert drain(channel()) == ["whole"]
