"""Boards drawn as text, and short ways to play through the flow."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

from django.db import connections

from accounts.models import Player, User
from games import runs
from games.engine import MODES, Trail, move, opening
from games.models import Run
from play import flow
from server import tasks

DATA = Path(__file__).parent / "data"
PASSWORD = "a falling chain"
# Left makes 2048 and, whichever tile lands, locks the board.
LAST_MOVE = "1024 1024 8 16 / 8 16 32 64 / 16 32 64 128 / 32 64 128 256"


def vectors(name):
    return json.loads((DATA / f"{name}.json").read_text())


def board(drawing):
    """Rows are parted by "/" and "." is empty. Rows left out are empty."""
    rows = [row.split() for row in drawing.split("/")]
    cells = [0 if word == "." else int(word) for row in rows for word in row]
    return (*cells, *[0] * (len(rows[0]) ** 2 - len(cells)))


def make_member(name, ranked=False, **fields):
    user = User.objects.create_user(name, password=PASSWORD)
    return Player.objects.create(user=user, rankings_offered=True, rankings_opt_in=ranked, **fields)


def start(player, mode="classic", *, cells=None, seed=None, **figures):
    """A new run, optionally from a chosen seed, a drawn board, or with figures such as a score."""
    run = flow.start(player.pk, MODES[mode]).run
    if seed is not None:
        run.seed, run.state = seed, opening(seed, run.rules.size)
    return arrange(run, cells, **figures)


def insert_run(player, mode, seed, **fields):
    """A stored run at its opening, without the rules that starting one applies."""
    run = runs.draft(player, mode, seed, **fields)
    run.save(force_insert=True)
    return run


def arrange(run, cells=None, **figures):
    run.state = run.state._replace(cells=board(cells) if cells else run.state.cells, **figures)
    run.trail = Trail(run.state)
    run.save()
    return run


def act(run, actions, **options):
    """Send a batch from the run's present revision, and bring `run` up to date."""
    run.refresh_from_db()
    outcome = flow.act(run.player_id, run.pk, run.revision, actions, **options)
    run.refresh_from_db()
    return outcome


def finish(run):
    outcome = flow.finish(run.player_id, run.pk)
    run.refresh_from_db()
    return outcome


def legal_moves(run, count, order="DLRU"):
    """Up to `count` real moves from the run's board: always the first of `order` that changes it."""
    state, moves = run.state, ""
    while len(moves) < count and not run.rules.is_over(state):
        direction, state = next((way, after) for way in order if (after := move(state, run.seed, way)))
        moves += direction
    return moves


def play_out(run, order="DLRU"):
    """Play until no move is left, and finish."""
    while run.is_open and not run.locked:
        act(run, legal_moves(run, 1000, order))
    if run.is_open:
        finish(run)
    return run


def play_record(player, record):
    """Play a record's moves through the flow."""
    run = start(player, record["mode"], seed=record["seed"])
    for first in range(0, len(record["moves"]), 1000):
        act(run, record["moves"][first : first + 1000])
    return run


def work(*names):
    """Do the pending background work here and now; by default, all but the bots'."""
    for backlog in tasks.backlogs():
        if backlog.name in names or not (names or backlog.queue == "coach"):
            while keys := list(backlog.rows.values_list("pk", flat=True)):
                for key in keys:
                    backlog.task(key)


def at_once(*jobs):
    """Run the jobs in threads that start together, and return each one's result or exception."""
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        try:
            return job()
        except Exception as error:
            return error
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def markup(response):
    """A page's HTML without the line breaks and indents that only lay out its source."""
    return re.sub(r"(?<=>) | (?=<)", "", " ".join(response.text.split()))


def open_run(mode="classic"):
    return Run.objects.open().get(mode=mode)
