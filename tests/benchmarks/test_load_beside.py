"""This checkout holds at least 1.4 times as many players as the one in OTHER_CHECKOUT.

The other's crowd begins at LOAD_CROWD, and changes by a tenth until its limit is found, in at most LOAD_SEARCH trials.
LOAD_SECONDS is the length of each trial.
"""

import os
from pathlib import Path

import pytest

from tests.benchmarks.loads import measure, running_site
from tests.benchmarks.practised_players import Regular
from tests.processes.crowd import Crowd
from tests.processes.sites import ROOT, SET_UPS

OTHER = os.environ.get("OTHER_CHECKOUT")
CROWD = int(os.environ.get("LOAD_CROWD", 800))
SECONDS = int(os.environ.get("LOAD_SECONDS", 60))
TRIALS = int(os.environ.get("LOAD_SEARCH", 6))
TARGET, STEP = 1.4, 1.1


def holds(root, set_up, players):
    with running_site(set_up, root) as site:
        return measure(site, Crowd(site, players, kind=Regular), SECONDS).meets_targets


def most_players(root, set_up):
    """The largest crowd that it held, once it has failed with the next."""
    players, held, failed = CROWD, [], []
    for _ in range(TRIALS):
        (held if holds(root, set_up, players) else failed).append(players)
        if held and failed:
            return max(held)
        players = round(players * STEP if held else players / STEP)
    pytest.fail(f"The other's limit was not found. Try LOAD_CROWD={players}.")


@pytest.mark.skipif(not OTHER, reason="Set OTHER_CHECKOUT to the folder of the release to compare with.")
@pytest.mark.parametrize("set_up", SET_UPS)
def test_this_checkout_holds_two_fifths_more_players_than_the_other(set_up):
    assert holds(ROOT, set_up, round(TARGET * most_players(Path(OTHER), set_up)))
