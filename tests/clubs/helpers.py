"""Short ways to make clubs, results and challenges."""

from django.test import Client

from accounts.models import Player, User
from clubs import challenges, membership
from clubs.models import Membership
from play import challenging
from tests.helpers import act, arrange, finish, legal_moves, start

LOCKED = "2 4 2 4 / 4 2 4 2 / 2 4 2 4 / 4 2 4 2"


def club_of(owner, *others, name="Lunch"):
    club = membership.make(owner.pk, name)
    for player in others:
        membership.join(player.pk, club.invite)
    return club


def crowd(club, count):
    """That many more members, made in bulk."""
    names = [f"m{number}-{club.pk.hex[:6]}" for number in range(count)]
    users = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    players = Player.objects.bulk_create(Player(user=user) for user in users)
    Membership.objects.bulk_create(Membership(club=club, player=player) for player in players)
    return players


def ended_on(run, score, **options):
    """Finish a run with this score, after one real move."""
    act(run, legal_moves(run, 1), **options)
    finish(arrange(run, LOCKED, score=score))
    return run


def scored(player, mode, score, **options):
    return ended_on(start(player, mode), score, **options)


def challenge_of(run):
    return challenges.make(run.player_id, run.pk)[0]


def attempt(player, challenge, nickname=""):
    return challenging.attempt(player.pk, challenge.key, nickname).run


def browser_of(player):
    client = Client()
    if player and player.user:
        client.force_login(player.user)
    elif player:
        session = client.session
        session["guest"] = player.pk
        session.save()
    return client


def standings(client, path):
    return [(row.rank, row.username, row.score) for row in client.get(path).context["board"].rows]
