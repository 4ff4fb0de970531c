"""Sending what a browser's journal holds, as its page does."""

import html
import json
import re

from games import runs
from games.engine import MODES


def kit(client, player, tickets=3):
    return client.post("/kit/", {"owner": player.pk, "tickets": tickets}).json()


def send(client, run_id, revision, moves, **fields):
    body = {"version": 2, "revision": revision, "moves": moves, **fields}
    return client.post(f"/games/{run_id}/moves/", body, headers={"HX-Request": "true"})


def opened(ticket, mode="classic", daily=None):
    """The run that a browser draws from a ticket."""
    return runs.draft(None, MODES[mode], (daily or ticket)["seed"], id=ticket["id"], puzzle=daily and daily["puzzle"])


def send_start(client, ticket, run, moves, **fields):
    start = {"ticket": ticket["signed"], "mode": run.mode, "puzzle": run.puzzle or 0, "seed": run.seed}
    return send(client, run.pk, 0, moves, **{**start, "length": len(moves), **fields})


def told(response, name="truth"):
    found = re.search(rf'data-{name}="([^"]+)"', response.text)
    text = found and html.unescape(found[1])
    return json.loads(text) if text and name != "refusal" else text
