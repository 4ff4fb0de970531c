"""A review of 59,540 moves on a running site: how soon its ending shows, its memory, and another player's hints."""

from tests.benchmarks.test_turns import hint_time, seconds_until
from tests.processes.sites import Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

HAS_ENDING = "SELECT count(ending) FROM games_review"
IS_DONE = "SELECT count(report) FROM games_review"


def test_the_ending_shows_in_10_seconds_and_the_rest_takes_under_500_mb_while_a_hint_takes_3_seconds():
    with Site(durable=True, quiet=True) as site:
        site.start()
        keen, other = Visitor(site).sign_up("keen"), Visitor(site).sign_up("ada")
        keen.new_game()
        run, sprint = site.inside("give_longest_classic", "keen"), other.play_out("sprint")
        hint_time(other, sprint, 5)  # The coach loads its code, but not its late table.
        coach, memory = site.role("coach"), []
        keen.connection.close()
        began = coach.cpu_times().user
        assert keen.post(f"/games/{run}/review/new/").status == 302
        ending = seconds_until(lambda: site.value(HAS_ENDING))
        ending_cpu = coach.cpu_times().user - began
        other.connection.close()
        hint = max(hint_time(other, sprint, move) for move in range(10, 20))
        print(f"\nending {ending:.1f} s ({ending_cpu:.1f} s of CPU); slowest of 10 hints {hint:.2f} s", flush=True)
        assert not site.value(IS_DONE), "The review ended before the last hint."

        def is_done():
            memory.append(coach.memory_info().rss / 1e6)
            return site.value(IS_DONE)

        wait_until(is_done, 1800, "the whole review")
        whole_cpu = coach.cpu_times().user - began
    print(f"the whole review {whole_cpu:.0f} s of CPU, {max(memory):.0f} MB at most")
    assert ending <= 10
    assert hint <= 3
    assert max(memory) < 500
