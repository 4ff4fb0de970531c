"""The catalogues are complete, and in step with the source. `manage.py translations` refreshes them."""

import re
import shutil
from io import StringIO

import polib
import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from server.http import languages
from server.management.commands.translations import extract

ROOT = settings.ASSETS_DIR
CATALOGUES = sorted(ROOT.glob("locale/*/LC_MESSAGES/*.po"))
JAPANESE = [path for path in CATALOGUES if path.parents[1].name == "ja"]
MARKUP = re.compile(r"%(?:\(\w+\))?[sd]|<[^>]+>")


def named(path):
    return f"{path.parents[1].name}-{path.stem}"


def texts_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def contents(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural): texts_of(entry) for entry in entries}


@pytest.mark.parametrize("path", JAPANESE, ids=named)
def test_no_japanese_entry_is_missing_or_fuzzy(path):
    assert [entry.msgid for entry in polib.pofile(path) if not entry.translated()] == []


@pytest.mark.parametrize("path", CATALOGUES, ids=named)
def test_a_translation_has_the_placeholders_and_tags_of_its_english(path):
    def differs(entry):
        english = sorted(MARKUP.findall(entry.msgid_plural or entry.msgid))
        return sorted(MARKUP.findall(texts_of(entry)[-1])) != english

    assert [entry.msgid for entry in polib.pofile(path).translated_entries() if differs(entry)] == []


@pytest.mark.parametrize("path", CATALOGUES, ids=named)
def test_the_compiled_catalogue_is_not_stale(path):
    assert contents(polib.mofile(path.with_suffix(".mo"))) == contents(polib.pofile(path).translated_entries())


@pytest.mark.slow
def test_the_japanese_catalogues_hold_every_text_of_the_source_and_no_other(tmp_path):
    for folder in {"static/js", "templates", *(path.parent.name for path in ROOT.glob("*/__init__.py"))} - {"tests"}:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "*.xz"))
    (tmp_path / "locale").mkdir()
    extract(tmp_path, ["ja"])
    assert [path.stem for path in JAPANESE] == ["django", "djangojs"]
    for path in JAPANESE:
        assert contents(polib.pofile(path)).keys() == contents(polib.pofile(tmp_path / path.relative_to(ROOT))).keys()


def test_xgettext_overlooks_no_text_of_the_scripts():
    scripts = "".join(path.read_text() for path in (ROOT / "static/js").rglob("*.js"))
    called_for = set(re.findall(r'gettext\(\s*"([^"]+)"', scripts))
    assert called_for == {entry.msgid for entry in polib.pofile(JAPANESE[1])}


def test_one_command_begins_a_language_that_the_site_then_has(tmp_path, settings):
    settings.ASSETS_DIR = tmp_path
    (tmp_path / "locale").mkdir()
    (tmp_path / "manage.py").write_text('_("Hello")')
    call_command("translations", add="pt-BR", stdout=(said := StringIO()))
    assert "locale/pt_BR/LC_MESSAGES/django.po" in said.getvalue()
    assert languages.found_in([tmp_path / "locale"]) == [("en", "English"), ("pt-br", "Português Brasileiro")]
    with pytest.raises(CommandError, match="no language code"):
        call_command("translations", add="../fr")
