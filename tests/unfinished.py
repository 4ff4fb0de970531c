"""A site of release 1.1.0, stopped with work in hand.

The archive holds its database, a queued message for each of its tasks, and a play page with its scripts. `KNOWN` has
what was outside the site: a browser's cookies, two tickets, and the first passwords of a sheet that nobody printed.
"""

import json
from zipfile import ZipFile

from tests.helpers import DATA

with ZipFile(DATA / "stored/1.1.0/unfinished.zip") as _archive:
    FILES = {name: _archive.read(name) for name in _archive.namelist()}
KNOWN = json.loads(FILES["known.json"])
QUEUED = {name: content for name, content in FILES.items() if name.startswith("queue/")}
SECRET_KEY = "a key that signs only the sessions in this test data"
REMOVED_TASK = "play.exporting.prepare"
