"""A site with something on every page, and every address of it, taken from the URL table."""

import re
from itertools import product

from django.urls import get_resolver
from django.utils import translation
from django.utils.regex_helper import normalize

from accounts.models import Token
from coach.models import key_of
from dailies.models import ShareLink
from games import log
from games.models import BotScores
from hosting.models import Invitation
from play import flow
from rooms.models import Room
from tests.browser.rooms import ROOM_CODE, begin_round, end_round, room_of, run_of, score_points
from tests.clubs.helpers import attempt, challenge_of, club_of
from tests.coach.reports import FAULTS, reviewed
from tests.formats.samples import imported
from tests.helpers import act, board, legal_moves, make_member, play_out, start, work
from tests.hosting.test_members_only import patterns
from tests.languages import pseudo

BOTS = ["random", "corner", "greedy", "planner", "planner+", "coach", "par"]


def populate(language=pseudo.CODE):
    with translation.override(language, deactivate=True):  # Links keep the language that they were made in.
        return _populate()


def _populate():
    """A member who has done everything, and the values for each argument of a route. No name has a plain vowel."""
    player, friend = make_member("àdà", ranked=True), make_member("gràcé", ranked=True)
    club = club_of(player, friend, name="Lünch")
    challenge = challenge_of(play_out(start(friend, "sprint", seed=7)))
    play_out(start(friend, "daily"), "ULDR")
    play_out(start(player, seed=8))  # A second run gives Statistics a chart.
    classic, daily = play_out(start(player, seed=7)), play_out(start(player, "daily"))
    tried = play_out(attempt(player, challenge), "ULDR")
    moves = log.record_of(daily).moves
    BotScores.objects.update_or_create(
        seed=daily.seed, defaults={"lines": [{"bot": bot, "score": 4560, "moves": moves} for bot in BOTS]}
    )
    reviewed(player, FAULTS[:3], run=classic)
    act(playing := start(player), legal_moves(playing, 20))
    practice = flow.try_from(player.pk, classic.pk, 5).run
    brought = imported(player, log.record_of(friend.runs.get(mode="sprint")))
    guided = flow.practise_position(player.pk, board(". . . . / . . . . / 2 . . . / 256 64 8 ."), guide_corner="DL").run
    Token.issue(player, "Böt")
    room = room_of(player, friend)
    begin_round(room)
    score_points(friend)
    end_round(room)
    Room.objects.update(code=ROOM_CODE)
    work()
    keys = [ShareLink.objects.create(run=daily).key, challenge.key, club.invite, key_of(FAULTS[0])]
    return player, {
        "run_id": [run.pk for run in (classic, daily, tried, playing, practice, brought, guided)],
        "key": [*keys, Invitation.objects.create(label="Clàss").key],
        "number": [daily.puzzle, 1],
        "mode": ["classic", "sprint", "daily"],
        "board": ["week", "classic"],
        "name": ["par", "gràcé"],
        "day": ["2026-11-02"],
        "club_id": [club.pk],
        "code": [ROOM_CODE, "777777"],
        "position": ["0010012012349876"],
        "try_id": [run_of(friend).room_try.pk],
        "token_id": [1],
        "uidb36": ["1"],
    }


def addresses(values):
    """Every route but the admin's and the API's, which are in English. A new argument needs its values above."""
    for pattern in patterns(get_resolver()):
        if not re.match("admin/|api/v1/", pattern):
            template, names = normalize(pattern)[0]
            for chosen in product(*(values[name] for name in names)):
                yield "/" + template % dict(zip(names, chosen, strict=True))


def pages(client, values):
    """One address for each different page that the client can see, under the templates that make it."""
    answers = {address: client.get(address) for address in addresses(values) if not re.search(r"\.|^/api/", address)}
    whole = {address: answer for address, answer in answers.items() if b"</html>" in answer.content}
    return {frozenset(each.name for each in answer.templates): address for address, answer in whole.items()}
