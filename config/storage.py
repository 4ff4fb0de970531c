"""Static files under hashed names, compressed ahead of time."""

from collections.abc import Iterable, Iterator
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Imports are rewritten in our own modules only: other packages' scripts import names that aren't files.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r"""(?P<matched>"(?P<url>\./\w+\.js)"(?!\)\.[A-Z]))""", '"%(url)s"'),)),
    )

    def compress_files(self, paths: Iterable[str]) -> Iterator[Any]:
        # Brotli over the admin's and the API browser's bundles would add half a minute to every first start.
        yield from super().compress_files(p for p in paths if p.startswith(("css/", "js/", "icons/", "django_htmx/")))
