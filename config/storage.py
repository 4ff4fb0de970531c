"""Static files under hashed names, minified and compressed ahead of time."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Imports are rewritten in our own modules only: other packages' scripts import names that aren't files.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r"""(?P<matched>"(?P<url>\./\w+\.js)"(?!\)\.[A-Z]))""", '"%(url)s"'),)),
    )

    def compress_files(self, paths: Iterable[str]) -> Iterator[Any]:
        paths = list(paths)
        for name in paths:
            if minify := {"css": cssmin, "js": jsmin}.get(name.partition("/")[0]):
                file = Path(self.path(name))
                file.write_text(minify(file.read_text(encoding="utf-8")), encoding="utf-8")
        # Brotli over the admin's and the API browser's bundles would add half a minute to every first start.
        yield from super().compress_files(p for p in paths if p.startswith(("css/", "js/", "icons/", "django_htmx/")))
