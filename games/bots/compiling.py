"""How the search is compiled: without the GIL, and with the machine code kept on disk."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from games.bots import kernel_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# No kernel allocates, so none needs Numba's reference counts, which cost more than a slide does.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _compile(function: Function, signature: str | None = None, **options: Any) -> Function:
    folder = kernel_cache.folder_for(Path(function.__code__.co_filename), function.__globals__["__package__"])
    # Numba reads this as the function is decorated.
    numba.config.CACHE_DIR = str(folder or "")  # type: ignore[attr-defined]
    return cast(Function, numba.njit(signature, cache=folder is not None, **_OPTIONS, **options)(function))


def kernel(function: Function) -> Function:
    return _compile(function)


def inlined(function: Function) -> Function:
    """A small kernel that is copied into those that call it."""
    return _compile(function, forceinline=True)


def eager(signature: str) -> Callable[[Function], Function]:
    """A kernel that is compiled on import, so that no task waits for it.

    One that calls itself must be eager: with more than one signature, it would crash when loaded from disk.
    """
    return lambda function: _compile(function, signature)
