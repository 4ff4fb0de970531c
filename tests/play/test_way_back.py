"""The way back from a practice run to the run that it came from."""

from games.models import Run
from play import flow
from tests.helpers import play_out, start


def test_try_from_here_leads_back_to_that_move(member):
    source = play_out(start(member, seed=7))
    assert flow.try_from(member.pk, source.pk, 30).run.origin_url == f"/games/{source.pk}/replay/?move=30"


def test_a_line_of_a_run_in_play_leads_back_to_its_board(member):
    source = start(member)
    assert Run(kind="practice", origin=source).origin_url == source.get_absolute_url()


def test_a_challenge_does_not_lead_to_its_makers_run(member):
    assert Run(kind="challenge", origin=start(member)).origin_url == ""
