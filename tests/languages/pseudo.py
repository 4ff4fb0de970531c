"""A pseudo-language: English with every vowel accented, and drawn out to be 40% longer.

It takes Russian's code, and so has three plural forms and a decimal comma, and Django's own texts in other letters.
A plain vowel on a page is therefore a text that nobody marked.
"""

import re
from html.parser import HTMLParser
from math import ceil

import polib
from django.conf import settings

from server.http import languages

CODE = "ru"
PLURALS = "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
ACCENTED = dict(zip("aeiouyAEIOUY", "àéîöüÿÀÉÎÖÜÝ", strict=True))
MARKUP = re.compile(r"(<code>.*?</code>|<[^>]*>|&\w+;|%(?:\(\w+\))?[sd%]|\{\w*\})")
NAMES = re.compile(r"Twofold|UTC|API|\bUn?\b|\S*(testserver|localhost)\S*|\b[ADLRU]\b")
READ_OUT = {"alt", "abbr", "aria-label", "aria-description", "aria-valuetext", "placeholder", "title"}
UNREAD = {"code", "datalist", "kbd", "script", "style"}


def stretched(text):
    parts = MARKUP.split(text)
    words = "".join(parts[::2])
    extra, vowels = ceil(0.4 * len(words)), sum(letter in ACCENTED for letter in words)
    shares = (ceil(extra * (n + 1) / vowels) - ceil(extra * n / vowels) for n in range(vowels))

    def drawn_out(letter):
        return ACCENTED[letter] + ACCENTED[letter.lower()] * next(shares) if letter in ACCENTED else letter

    parts[::2] = ["".join(map(drawn_out, part)) for part in parts[::2]]
    return "".join(parts)


def write(folder):
    """The folder that a host would drop in."""
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    for source in (settings.ASSETS_DIR / "locale/ja/LC_MESSAGES").glob("*.po"):
        catalogue = polib.pofile(source)
        catalogue.metadata["Plural-Forms"] = PLURALS
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = dict(enumerate(map(stretched, [entry.msgid, *[entry.msgid_plural] * 2])))
            else:
                entry.msgstr = entry.msgid if entry.msgctxt == "date format" else stretched(entry.msgid)
        catalogue.save_as_mofile(folder / CODE / "LC_MESSAGES" / source.with_suffix(".mo").name)
    return folder


def install(settings, folder):
    settings.LOCALE_PATHS = [folder]
    settings.LANGUAGES = languages.found_in([folder])


class Reader(HTMLParser):
    """Collects all that a person or a screen reader could meet, shown or not."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.skipped = [], None
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        named = dict(attrs)
        if tag in UNREAD or named.get("translate") == "no" or named.get("class") == "tile":
            self.skipped = self.skipped or (tag if tag not in {"div", "input"} else None)
        self.texts += [value for name, value in attrs if name in READ_OUT and value]
        if re.search("description|title", named.get("name") or named.get("property") or "") and tag == "meta":
            self.texts.append(named["content"])

    def handle_endtag(self, tag):
        self.skipped = None if tag == self.skipped else self.skipped

    def handle_data(self, data):
        if not self.skipped:
            self.texts.append(data)


def unmarked(html):
    return {" ".join(text.split()) for text in Reader(html).texts if ACCENTED.keys() & set(NAMES.sub("", text))}
