"""Static files under hashed names, minified and compressed ahead of time."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

_MINIFIERS = {"css/": cssmin, "js/": jsmin}


def minified(name: str, content: bytes) -> bytes:
    """One of our scripts or stylesheets without its comments and spaces. Any other file stays as it is."""
    return next((minify(content) for folder, minify in _MINIFIERS.items() if name.startswith(folder)), content)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Imports are rewritten in our own modules only: other packages' scripts import names that aren't files.
    # A capital after the bracket marks a JSDoc type. Django ignores case, and would take `.then` for one too.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r"""(?P<matched>"(?P<url>\./\w+\.js)"(?!\)\.(?-i:[A-Z])))""", '"%(url)s"'),)),
    )

    def compress_files(self, paths: Iterable[str]) -> Iterator[Any]:
        paths = list(paths)
        for name in paths:
            if name.startswith(tuple(_MINIFIERS)):
                file = Path(self.path(name))
                file.write_bytes(minified(name, file.read_bytes()))
        # Brotli over the admin's and the API browser's bundles would add half a minute to every first start.
        yield from super().compress_files(p for p in paths if p.startswith(("css/", "js/", "icons/", "django_htmx/")))
