"""Every award is announced once, on the next answer or page."""

from accounts.models import Player
from play import players
from tests.helpers import act, play_out, start, work
from tests.play.test_move_route import send
from trophies.models import Award, Trophy

HTMX = {"HX-Request": "true"}


def toasts(response):
    return response.text.count('class="toast"')


def test_a_moves_trophy_is_in_its_answer_and_nowhere_after(signed_in, member):
    run = start(member, cells="16 16 . .")
    assert toasts(send(signed_in, run, "L", batch="a")) == 1
    run.refresh_from_db()
    assert (toasts(send(signed_in, run, "R", batch="b")), toasts(signed_in.get("/"))) == (0, 0)


def test_the_retry_of_a_move_whose_answer_was_lost_announces_its_trophy(signed_in, member):
    run = start(member, cells="16 16 . .")
    send(signed_in, run, "L", batch="a")
    assert "A little seed" in send(signed_in, run, "L", batch="a").text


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
    assert (toasts(page), "A journey in numbers" in page.text) == (2, True)


def test_a_grant_by_staff_is_announced_by_the_next_move(signed_in, admin_client, member):
    trophy = Trophy.objects.get(name="Octet")
    admin_client.post("/admin/trophies/award/add/", {"username": "ada", "trophy": trophy.pk})
    assert "Octet" in send(signed_in, start(member, cells="2 . . ."), "R").text
    assert not Player.objects.get(pk=member.pk).has_news


def test_what_a_program_earned_is_announced_on_the_next_page_even_after_a_sign_in(client, guest, member):
    act(start(guest, cells="16 16 . ."), "L")
    players.adopt_guest(guest.pk, member.user)
    client.force_login(member.user)
    assert [toasts(client.get("/help/")) for _ in range(2)] == [1, 0]
