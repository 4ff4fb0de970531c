"""The scripts' texts in the reader's language: what static/js/lib/i18n.js reads."""

import json
from functools import cache
from gettext import c2py
from typing import Any

from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JSONCatalog

# Past this, every language's plural rule repeats with the last two digits.
_COUNTS = 200


@cache
def catalogue(language: str) -> dict[str, Any]:
    """`forms` has the plural form of each count, since the pages' policy forbids evaluating gettext's rule."""
    with translation.override(language):
        # Naming an app leaves out the other apps' texts, such as the admin's. LOCALE_PATHS is always read.
        ours = json.loads(JSONCatalog().get(HttpRequest(), packages="pages").content)
    form_of = c2py(ours["plural"] or "n != 1")
    return {"texts": ours["catalog"], "forms": "".join(str(form_of(count)) for count in range(_COUNTS))}
