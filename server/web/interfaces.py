"""The types of ASGI and WSGI."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Environ = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
ASGIApp = Callable[[Scope, Receive, Send], Coroutine[Any, Any, None]]
WSGIApp = Callable[[Environ, Any], Iterable[bytes]]
