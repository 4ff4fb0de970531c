"""The pages that the service worker serves offline. They hold no player data: scripts fill them from the journal."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from csp.utils import build_policy
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.cache import cache
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.crypto import get_random_string
from django.utils.translation import get_language

from accounts.models import Player
from coach.course.lessons import LESSONS
from coach.views.course import learn_context, lesson_context
from games import runs
from games.engine import MODES
from pages.help import help_context
from pages.title import modes_context
from play.views.board import board_context
from profiles.views.settings import preferences_context

_KEPT_SECONDS = 60  # So that a new name for the site reaches the offline pages.
_PROCESS = get_random_string(8)  # Another release may share the cache.
_FOLDERS = ("css", "js", "icons", "fonts")
_NOT_FOR_PAGES = re.compile(r"\.(txt|ttf|otf|ts)$")


def worker() -> str:
    """The service worker's script, with the offline pages embedded, so that both are from the same release."""
    return str(cache.get_or_set(f"worker:{_PROCESS}:{get_language()}", _worker, _KEPT_SECONDS))


def _worker() -> str:
    pages = _pages()
    release = {"pages": pages, "assets": _assets(pages), "policy": _policy()}
    script = Path(str(finders.find("worker/sw.js"))).read_text(encoding="utf-8")
    name = sha256(f"{release}{script}".encode()).hexdigest()[:12]
    return f"const RELEASE = {json.dumps({'name': name, **release}, ensure_ascii=False)};\n{script}"


def _policy() -> str:
    """Sorted, since django-csp's order differs between processes, and a browser takes any change for a release."""
    return "; ".join(sorted(build_policy().split("; ")))


def _pages() -> dict[str, str]:
    nobody = Player()
    blank = runs.draft(nobody, MODES["classic"], 0, id=None)
    blank.cells = [0] * len(blank.cells)
    play = {**board_context(nobody, blank), "truth": ""}
    return {
        "play": _render("play/run.html", **play),
        "title": _render("pages/title.html", **play, **modes_context({}, {}), daily=MODES["daily"]),
        "settings": _render("pages/offline/settings.html", **preferences_context(nobody)),
        "away": _render("pages/offline/away.html"),
        **{
            f"help-{theme}": _render("pages/help.html", **help_context(theme), player=Player(theme=theme))
            for theme in Player.Theme.values
        },
        **{
            f"learn-{theme}": _render("coach/course/learn.html", **learn_context(nobody), player=Player(theme=theme))
            for theme in Player.Theme.values
        },
        **{f"/learn/{n}/": _render("coach/course/lesson.html", **lesson_context(nobody, n)) for n in LESSONS},
    }


def _render(template: str, **context: Any) -> str:
    return render_to_string(template, {"player": Player(), "shell": True, **context})


def _assets(pages: dict[str, str]) -> list[str]:
    """The static files that the pages refer to, and all of our own, which those may load in turn."""
    named = re.findall(rf'"({re.escape(settings.STATIC_URL)}[^"#]+)', "".join(pages.values()))
    root = settings.STATICFILES_DIRS[0]
    own = [path.relative_to(root).as_posix() for folder in _FOLDERS for path in (root / folder).rglob("*.*")]
    return sorted({*named, *(static(name) for name in own if not _NOT_FOR_PAGES.search(name))})
