"""Pages cost the same however much there is to show."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tests.dailies.days import on_day
from tests.helpers import make_member, play_out, start, work
from trophies.models import Trophy

pytestmark = pytest.mark.django_db
PAGES = [
    "/",
    "/learn/",
    "/trophies/",
    "/stats/",
    "/dailies/",
    "/rankings/",
    "/rankings/yours/",
    "/api/v1/games/",
    "/admin/status/",
]
LISTS = "trophies/trophy trophies/award games/run rankings/entry dailies/puzzle dailies/result dailies/streak"
PAGES += [f"/admin/{model}/" for model in [*LISTS.split(), "accounts/player", "accounts/user"]]


@pytest.mark.both_databases
def test_every_page_makes_a_fixed_number_of_queries(client, rival):
    User.objects.update(is_staff=True, is_superuser=True)
    counts = []
    for days in ([1], [2, 3, 4]):
        for day in days:
            with on_day(day):
                Trophy.objects.create(name=f"Day {day}", measure="finished", threshold=1)
                for player in (rival, make_member(f"p{day}", ranked=True)):
                    for mode in ("classic", "sprint", "daily"):
                        play_out(start(player, mode))
        with on_day(days[-1]):
            work()
            client.force_login(rival.user)
            client.get("/")
            counts.append({})
            for path in PAGES:
                with CaptureQueriesContext(connection) as made:
                    assert client.get(path).status_code == 200
                counts[-1][path] = len(made)
    assert counts[0] == counts[1]
    assert max(counts[0].values()) <= 20, counts[0]
