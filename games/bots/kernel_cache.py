"""Where a module's compiled kernels are kept.

Numba notices a change only in a kernel's own file, yet its machine code also holds the kernels and constants that it
imports. So each module's folder is named for the contents of all the project's files that it imports.
"""

import ast
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path


@cache
def folder_for(source: Path, package: str) -> Path | None:
    """The first folder that can be written, if any. Code compiled from other versions of the sources is removed."""
    root = source.parents[len(package.split(".")) if package else 0]
    contents = _digest(*(path.read_bytes() for path in sorted(_sources(source, root))))
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for home in [*([Path(chosen)] if chosen else []), source.parent / "__pycache__", user_cache_path("twofold")]:
        versions = home / f"{source.stem}-{_digest(bytes(source))}"
        with suppress(OSError):
            (folder := versions / contents).mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                for old in set(versions.iterdir()) - {folder}:
                    shutil.rmtree(old, ignore_errors=True)
                return folder
    return None


def _digest(*parts: bytes) -> str:
    return sha256(b"\0".join(parts)).hexdigest()[:16]


def _sources(source: Path, root: Path) -> set[Path]:
    found, unread = set(), {source}
    while unread:
        found |= unread
        unread = {imported for path in unread for imported in _imports(path, root)} - found
    return found


@cache
def _imports(source: Path, root: Path) -> list[Path]:
    """The files under `root` that this one imports as it loads."""
    stems = [stem for statement in ast.parse(source.read_bytes()).body for stem in _stems(statement, source, root)]
    return [path for stem in stems for path in (Path(f"{stem}.py"), stem / "__init__.py") if path.is_file()]


def _stems(statement: ast.stmt, source: Path, root: Path) -> Iterator[Path]:
    match statement:
        case ast.Import(names):
            yield from (root.joinpath(*alias.name.split(".")) for alias in names)
        case ast.ImportFrom(module, names, level):
            stem = (source.parents[level - 1] if level else root).joinpath(*(module or "").split("."))
            yield from (stem, *(stem / alias.name for alias in names))
