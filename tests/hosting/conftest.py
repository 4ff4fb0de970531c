import pytest
from allauth.account.models import EmailAddress
from django.contrib.admin.models import CHANGE, LogEntry
from django.utils import timezone

from accounts.models import Mail, Token
from coach.models import Hint, RunVerdict
from dailies.models import Grace, ShareLink
from games.models import Review
from hosting import reporting
from hosting.models import Sheet, Slip
from rankings.models import Relisting
from rooms import host, seating
from tests.clubs.helpers import challenge_of, club_of
from tests.formats.samples import imported, played
from tests.helpers import make_member, play_out, start, work


@pytest.fixture
def veteran(db):
    """A player with a row in every table that can hold something of theirs."""
    player, other = make_member("Zebedee", ranked=True), make_member("Quentin", ranked=True)
    challenge_of(play_out(start(player, seed=1)))
    club_of(player, other)
    player.removals.create(club=club_of(other))
    code = host.open_room(player.pk).code
    seating.join(player.pk, code)
    host.start(player.pk, code).rounds.update(starts_at=timezone.now())
    play_out(player.runs.get(kind="room"))
    daily = play_out(start(player, "daily"))
    work()
    ShareLink.objects.create(run=daily)
    Review.objects.create(run=daily).pieces.create(first_move=1, moves="", boards=[], moves_left=0)
    player.drills.create(key="drill", fault={})
    player.accuracies.create(run=daily, ended_at=daily.ended_at, percent=50)
    RunVerdict.objects.create(run=daily)
    Hint.objects.create(run=daily, revision=0, cells=daily.cells, failure="over")
    Grace.objects.create(player=player, puzzle=1, until=timezone.now())
    imported(player, played(mode="relaxed", most=1000))
    Token.issue(player, "bot")
    EmailAddress.objects.create(user=player.user, email="zebedee@example.org")
    Mail.objects.create(user=player.user, kind=Mail.Kind.RESET, address="zebedee@example.org", language="en")
    Slip.objects.create(sheet=Sheet.objects.create(label="7B"), place=0, user=player.user)
    reporting.file(player.pk, other, None, "")
    reporting.file(other.pk, player, daily, "A secret note")
    LogEntry.objects.log_actions(player.user_id, Sheet.objects.all(), CHANGE)
    Relisting.objects.create(player=player)
    return player
