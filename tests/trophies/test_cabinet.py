"""The medals, and how the cabinet groups them."""

import pytest
from django.template import engines

from tests.helpers import markup
from trophies.art import medal_of
from trophies.cabinet import Cabinet
from trophies.models import Award, Icon, Measure, Trophy


def drawn(**fields):
    return engines["django"].from_string("{% medal trophy %}").render({"trophy": Trophy(**fields)})


def test_no_two_of_the_30_share_an_outline_and_a_colour(db):
    medals = [medal_of(trophy) for trophy in Trophy.objects.all()]
    assert len({(medal.outline, medal.face) for medal in medals}) == len(medals) == 30


def test_each_of_the_eight_tiles_has_a_plant_of_its_own(db):
    assert len({medal_of(trophy).emblem for trophy in Trophy.objects.filter(measure=Measure.TILE)}) == 8


@pytest.mark.parametrize("measure", Measure.values)
@pytest.mark.parametrize("threshold", [1, 8, 2**62])
def test_any_trophy_that_staff_add_wears_the_icon_that_they_chose(measure, threshold):
    assert "set.svg#crown" in drawn(measure=measure, threshold=threshold, icon=Icon.CROWN)


@pytest.mark.parametrize(
    ("threshold", "figure"),
    [(1, ""), (200, "200"), (2048, "2048"), (40_000, "40K"), (131_072, "131072"), (2_500_000, "2.5M")],
)
def test_a_medal_shows_its_threshold_in_a_few_characters(threshold, figure):
    assert medal_of(Trophy(measure=Measure.SCORE, threshold=threshold)).figure == figure


def test_the_cabinet_groups_by_kind_in_staffs_order_with_the_retired_last(guest):
    Trophy.objects.create(name="A week", measure=Measure.STREAK, threshold=7, order=0)
    Award.objects.create(player=guest, trophy=Trophy.objects.get(name="Octet"))
    Trophy.objects.filter(name="Octet").update(active=False)
    assert [(group.title, group.earned, len(group.statuses)) for group in Cabinet(guest).groups] == [
        ("Milestones", 0, 4),
        ("Tiles made", 0, 8),
        ("Points in one game", 0, 6),
        ("Merges in all", 0, 4),
        ("In one move", 0, 4),
        ("Games started", 0, 4),
        ("Retired, and yours to keep", 1, 1),
    ]


def test_what_staff_wrote_is_shown_as_text(client, db):
    Trophy.objects.filter(name="Octet").update(name="<b>Eight</b>", description="Pairs & more")
    page = markup(client.get("/trophies/"))
    assert "&lt;b&gt;Eight&lt;/b&gt;" in page
    assert "Pairs &amp; more" in page


def test_a_trophy_is_new_until_the_player_has_seen_it_in_the_cabinet(signed_in, member):
    for name, state in {"Octet": {}, "All the way": {"seen": True}, "In the flow": {"revoked": True}}.items():
        Award.objects.create(player=member, trophy=Trophy.objects.get(name=name), **{"seen": False, **state})
    first, second = (markup(signed_in.get("/trophies/")) for _ in range(2))
    assert 'Octet</span><span class="new">New' in first
    assert (first.count('class="new"'), second.count('class="new"')) == (1, 0)
