import pytest
import time_machine

from tests.conftest import START
from tests.rooms.playing import Party


@pytest.fixture
def clock(_same_day):
    """It stands still until it is shifted."""
    with time_machine.travel(START.timestamp(), tick=False) as traveller:
        yield traveller


@pytest.fixture
def party(db, clock):
    """Ann, Bo and Cy, waiting for a round of one minute."""
    return Party(clock, "Ann", "Bo", "Cy")


@pytest.fixture
def race(db, clock):
    return Party(clock, "Ann", "Bo", "Cy", tile=128).start()
