"""Every award is announced on the next answer or page, and again on each page until its toast has been read."""

from django.urls import reverse

from accounts.models import Player
from profiles import guest_merge
from rankings.models import Entry
from tests.clubs.helpers import browser_of, scored
from tests.helpers import act, markup, play_out, start, work
from tests.play.test_move_route import send
from trophies.models import Award, Trophy

HTMX = {"HX-Request": "true"}


def toasts(response):
    return response.text.count('class="toast"')


def report_read(client, name):
    return client.post("/trophies/read/", {"trophy": Trophy.objects.get(name=name).pk})


def test_a_moves_trophy_is_in_its_answer_and_nowhere_after_it_is_read(signed_in, member):
    run = start(member, cells="16 16 . .")
    assert toasts(send(signed_in, run, "L")) == 1
    run.refresh_from_db()
    report_read(signed_in, "A little seed")
    assert (toasts(send(signed_in, run, "R")), toasts(signed_in.get("/"))) == (0, 0)


def test_the_retry_of_a_move_whose_answer_was_lost_announces_its_trophy(signed_in, member):
    run = start(member, cells="16 16 . .")
    send(signed_in, run, "L")
    assert "A little seed" in send(signed_in, run, "L").text


def test_a_score_verified_before_its_result_loads_still_announces_the_debut(client, rival):
    client.force_login(rival.user)
    run = play_out(start(rival, seed=7))
    client.get("/help/")
    work()
    first, second = (client.get(f"/games/{run.pk}/aftermath/", headers=HTMX) for _ in range(2))
    assert (toasts(first), toasts(second)) == (1, 0)
    assert "Ranking debut" in first.text.partition('class="toast"')[2]


def test_the_collection_completed_by_verification_is_announced(client, rival):
    client.force_login(rival.user)
    others = Trophy.objects.filter(regular=True).exclude(measure="ranked")
    Award.objects.bulk_create(Award(player=rival, trophy=trophy, shown=True) for trophy in others)
    play_out(start(rival, seed=7))
    work()
    page = client.get("/help/")
    assert "A journey in numbers" in page.text


def test_a_grant_by_staff_is_announced_by_the_next_move(signed_in, admin_client, member):
    trophy = Trophy.objects.get(name="Octet")
    admin_client.post("/admin/trophies/award/add/", {"username": "ada", "trophy": trophy.pk})
    assert "Octet" in send(signed_in, start(member, cells="2 . . ."), "R").text
    assert not Player.objects.get(pk=member.pk).has_news


def test_what_a_program_earned_is_announced_on_the_next_page_even_after_a_sign_in(client, guest, member):
    act(start(guest, cells="16 16 . ."), "L")
    guest_merge.adopt(guest.pk, member.user)
    client.force_login(member.user)
    assert [toasts(client.get("/help/")) for _ in range(2)] == [1, 0]


def test_a_toast_that_was_not_read_is_on_each_next_page(signed_in, member):
    send(signed_in, start(member, cells="16 16 . ."), "L")
    assert [toasts(signed_in.get("/help/")) for _ in range(2)] == [1, 1]


def test_another_players_report_marks_nothing_of_ones_own_as_read(signed_in, member, rival):
    send(signed_in, start(member, cells="16 16 . ."), "L")
    for other in (rival, None):
        assert report_read(browser_of(other), "A little seed").status_code == 204
    assert toasts(signed_in.get("/help/")) == 1


def test_opening_the_cabinet_ends_an_unread_toast(signed_in, member):
    send(signed_in, start(member, cells="16 16 . ."), "L")
    signed_in.get("/trophies/")
    assert toasts(signed_in.get("/help/")) == 0


def test_several_trophies_are_one_toast(signed_in, member):
    answer = send(signed_in, start(member, cells="32 32 . ."), "L")
    assert toasts(answer) == 1
    assert "2 trophies earned:<strong>Growing strong · A little seed</strong>" in markup(answer)


def test_the_answer_with_a_rank_announces_the_debut(client, rival):
    client.force_login(rival.user)
    run = scored(rival, "sprint", 8)
    Entry.objects.update(status=Entry.Status.VERIFIED)
    Award.objects.create(player=rival, trophy=Trophy.objects.get(name="Ranking debut"), run=run, shown=True)
    assert "Ranking debut" in client.get(reverse("rank", args=[run.pk]), headers=HTMX).text
