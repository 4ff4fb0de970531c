"""This checkout holds at least nine tenths as many players as the one in OTHER_CHECKOUT.

The other's crowd begins at LOAD_CROWD and grows by a quarter until it is too large. This one must then serve nine
tenths of that crowd no worse. LOAD_SECONDS is the length of each trial.
"""

import os
from pathlib import Path

import pytest

from tests.benchmarks.loads import CONFIRM_SECONDS, PAGE_SECONDS, measure, running_site
from tests.benchmarks.practised_players import Regular
from tests.processes.crowd import Crowd
from tests.processes.sites import ROOT, SET_UPS

OTHER = os.environ.get("OTHER_CHECKOUT")
CROWD = int(os.environ.get("LOAD_CROWD", 1000))
SECONDS = int(os.environ.get("LOAD_SECONDS", 40))
TRIALS = int(os.environ.get("LOAD_SEARCH", 3))


def trial(root, set_up, players):
    with running_site(set_up, root) as site:
        return measure(site, Crowd(site, players, kind=Regular), SECONDS)


@pytest.mark.skipif(not OTHER, reason="Set OTHER_CHECKOUT to the folder of the release to compare with.")
@pytest.mark.parametrize("set_up", SET_UPS)
def test_nine_tenths_of_the_crowd_that_is_too_large_for_the_other_is_served_no_worse(set_up):
    for players in (int(CROWD * 1.25**step) for step in range(TRIALS)):
        if (theirs := trial(Path(OTHER), set_up, players)).p99 > CONFIRM_SECONDS:
            break
    ours = trial(ROOT, set_up, players * 9 // 10)
    assert ours.errors == []
    assert ours.p99 <= max(theirs.p99, CONFIRM_SECONDS)
    assert ours.page_p95 <= max(theirs.page_p95, PAGE_SECONDS)
    assert theirs.p99 > CONFIRM_SECONDS, "The other's limit was not reached. Raise LOAD_CROWD."
