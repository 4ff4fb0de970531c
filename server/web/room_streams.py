"""Keep a room's event stream open. A listener holds no thread and no database connection.

The request is first answered like any page, so the view decides who may listen. Its answer begins the stream.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from accounts.http import Missing
from rooms import events, presence
from rooms.events import Listener
from rooms.models import Room
from server.web.interfaces import Environ, Message, Receive, Scope, Send
from server.web.pools import Answer, Pool
from server.web.room_feeds import Feeds

_CLOCK_SECONDS = 2  # It also shows that this machine is alive. A page that misses three connects to another.
_SCORES_SECONDS = 0.5  # Between events to players, who are many. A projector gets every one.
# Shorter than the Caddyfile's limit on an answer. The browser then connects again, and its sign-in is checked again.
_LONGEST_SECONDS = 540
_RETRY_SECONDS = 30
_LISTENER = "twofold.listener"
logger = logging.getLogger(__name__)


def noting_listeners(respond: Callable[[Environ], Answer]) -> Callable[[Environ], Answer]:
    """Pass what the view left in its request to the stream, which has only the scope."""

    def note(environ: Environ) -> Answer:
        answer = respond(environ)
        if events.LISTENER in environ and answer.status == 200:
            environ["asgi.scope"].get(_LISTENER, []).append(environ[events.LISTENER])
        return answer

    return note


class RoomStreams:
    """`pages` must answer through `noting_listeners`."""

    def __init__(self, pages: Pool) -> None:
        self._pages, self._feeds = pages, Feeds()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        noted: list[Listener] = []
        has_begun = False

        async def send_without_ending(message: Message) -> None:
            nonlocal has_begun
            if noted and message["type"] == "http.response.start":
                message = message | {"headers": [pair for pair in message["headers"] if pair[0] != b"content-length"]}
            elif noted:
                message, has_begun = message | {"more_body": True}, True
            await send(message)

        # A compressed answer could not be continued.
        headers = [(name, value) for name, value in scope["headers"] if name != b"accept-encoding"]
        await self._pages(scope | {"headers": headers, _LISTENER: noted}, receive, send_without_ending)
        if has_begun:
            await self._stream(noted[0], receive, send)

    async def _stream(self, listener: Listener, receive: Receive, send: Send) -> None:
        leaving = asyncio.ensure_future(receive())
        sending = asyncio.create_task(self._send_changes(listener, send))
        checking_in = asyncio.create_task(self._keep_checking_in(listener))
        try:
            await asyncio.wait([leaving, sending], timeout=_LONGEST_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            has_left = leaving.done()
        finally:
            for task in (leaving, sending, checking_in):
                task.cancel()
        if not has_left:
            await send({"type": "http.response.body", "body": events.RECONNECT_AT_ONCE})

    async def _send_changes(self, listener: Listener, send: Send) -> None:
        changed, sent = asyncio.Event(), listener.first_event
        with self._feeds.listening(listener.subscription, changed) as feed:
            # The feed may be a little behind the view, so its event is used only once it has read the room again.
            await feed.next_reading.wait()
            while sent != events.GONE:
                if feed.event in {sent, b""}:
                    changed.clear()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), _CLOCK_SECONDS)
                news = b"" if feed.event == sent else feed.event
                sent = news or sent
                await send({"type": "http.response.body", "body": events.clock_event() + news, "more_body": True})
                if not listener.subscription.with_boards:
                    await asyncio.sleep(_SCORES_SECONDS)

    async def _keep_checking_in(self, listener: Listener) -> None:
        seconds = listener.check_in_after.total_seconds()
        while listener.player_id:
            await asyncio.sleep(seconds)
            try:
                seconds = await self._feeds.query(_check_in, listener.player_id, listener.subscription.code)
            except (Missing, Room.DoesNotExist):
                return
            except Exception as error:
                logger.error("A room's listener could not check in: %r", error)
                seconds = _RETRY_SECONDS


def _check_in(player_id: int, code: str) -> float:
    return presence.check_in(player_id, Room.objects.get(code=code)).total_seconds()
