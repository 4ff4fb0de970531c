"""Error answers that the event loop gives by itself, with no thread and no database."""

import logging

from django_stubs_ext import StrOrPromise

from server.http import errors
from server.web.interfaces import Scope, Send
from server.web.pools import Answer, environ_of

logger = logging.getLogger(__name__)


async def refuse(scope: Scope, send: Send, status: int, cause: StrOrPromise = "") -> None:
    response = errors.answer_early(environ_of(scope), status, cause)
    logger.warning("%s: %r", response.reason_phrase, scope["path"])
    await Answer(status, [*response.items(), ("Connection", "close")], response.content).send_to(send)
