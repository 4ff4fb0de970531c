"""Bring every catalogue up to date with the source, and compile it."""

import re
import subprocess
from argparse import ArgumentParser
from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.base import BaseCommand
from django.core.management.commands import makemessages
from django.core.management.utils import find_command
from django.test import override_settings
from django.utils.translation import to_locale

_EXTENSIONS = {"django": ["html", "txt", "py"], "djangojs": ["js"]}
_NOT_SOURCE = [
    "build",
    "deploy",
    "dist",
    "docs",
    "fonts",
    "locale",
    "migrations",
    "node_modules",
    "requirements",
    "tests",
]
_DATED = re.compile(r'^"POT-Creation-Date: .*\n', re.MULTILINE)


class _MakeMessages(makemessages.Command):
    # A guess from a similar text is more often wrong than right, and hides that the entry is new.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "Add the source's new texts to each catalogue under locale/, drop those that are gone, and compile them."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--add", metavar="LANGUAGE", help="begin a language, such as fr or pt-br")

    def handle(self, *args: Any, add: str | None, **options: Any) -> None:
        root = settings.ASSETS_DIR
        if not (root / "manage.py").exists():
            raise CommandError("This needs a clone of Twofold's source. docs/contributing.md has another way.")
        if not find_command("xgettext"):
            raise CommandError("This needs GNU gettext, which is not on the PATH.")
        if add and not re.fullmatch(r"[a-z]{2,3}([-_][a-z0-9]{2,8})?", add, re.IGNORECASE):
            raise CommandError(f"{add} is no language code. Give one such as fr or pt-br.")
        added = [to_locale(add.replace("_", "-"))] if add else []
        extract(root, sorted({*added, *(folder.parent.name for folder in root.glob("locale/*/LC_MESSAGES"))}))
        for catalogue in sorted(root.glob("locale/*/LC_MESSAGES/*.po")):
            self.stdout.write(f"{catalogue.relative_to(root)}: {compile_catalogue(catalogue)}")


def extract(root: Path, locales: list[str]) -> None:
    """With no line numbers and no date, a catalogue changes only when a text does."""
    tidy = {"no_location": True, "no_obsolete": True, "no_wrap": True, "verbosity": 0}
    with chdir(root), override_settings(LOCALE_PATHS=[root / "locale"]):
        for domain, extensions in _EXTENSIONS.items():
            sources = {"domain": domain, "extensions": extensions, "ignore_patterns": _NOT_SOURCE}
            call_command(_MakeMessages(), locale=locales, **sources, **tidy)
    for catalogue in root.glob("locale/*/LC_MESSAGES/*.po"):
        catalogue.write_text(_DATED.sub("", catalogue.read_text(encoding="utf-8")), encoding="utf-8")


def compile_catalogue(catalogue: Path) -> str:
    """How many of its texts are translated, in gettext's words."""
    command = ["msgfmt", "--check-format", "--statistics", "-o", str(catalogue.with_suffix(".mo")), str(catalogue)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise CommandError(done.stderr.strip())
    return done.stderr.strip()
