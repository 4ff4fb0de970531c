"""Static files under hashed names, minified and compressed ahead of time."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from re import Match
from typing import Any

from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

Converter = Callable[[Match[str]], str]
_MINIFIERS = {"css/": cssmin, "js/": jsmin}


def minified(name: str, content: bytes) -> bytes:
    """One of our scripts or stylesheets without its comments and spaces. Any other file stays as it is."""
    return next((minify(content) for folder, minify in _MINIFIERS.items() if name.startswith(folder)), content)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # A pass may settle only one level of imports.

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        """Minify first, since Django would take the `import("./x.js")` of a JSDoc type for a real one."""
        ours = [] if dry_run else [name for name in paths if name.startswith(tuple(_MINIFIERS))]
        for name in ours:
            source, path = paths[name]
            content = minified(name, Path(source.path(path)).read_bytes())
            self.delete(name)  # With --link, it is the source itself.
            self.save(name, ContentFile(content))
        yield from super().post_process(paths | {name: (self, name) for name in ours}, dry_run, **options)

    def url_converter(self, name: str, hashed_files: dict[str, str], template: str | None = None) -> Converter:
        """Other packages' scripts import names that are not files. Those stay as they are."""
        convert: Converter = super().url_converter(name, hashed_files, template)
        if name.startswith("js/") or not name.endswith(".js"):
            return convert

        def convert_if_found(match: Match[str]) -> str:
            try:
                return convert(match)
            except ValueError:
                return match[0]

        return convert_if_found

    def compress_files(self, paths: Iterable[str]) -> Iterator[Any]:
        # Brotli over the admin's and the API browser's bundles would add half a minute to every first start.
        yield from super().compress_files(p for p in paths if p.startswith(("css/", "js/", "icons/", "django_htmx/")))
