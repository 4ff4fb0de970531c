"""The boards on PostgreSQL, with 10,000 ranked players and with 1,000,000.

Each figure is the median time of a whole page, as the last player sees it. Help reads no board, so it shows how far
the machine's speed drifted.
"""

from collections import Counter
from functools import partial

from django.db import connection
from django.utils import timezone

from rankings import board_reads, tree
from rankings.models import Board, Tally
from rankings.periods import keys_for
from tests.benchmarks.timing import Browser, medians
from tests.helpers import make_member
from tests.rankings.helpers import list_score

FIRST_ID = 1000
# Rows made by the database itself, as copies of one real player's; through the ORM this would take an hour.
COPIES = {
    "accounts_user": {"id": "n", "username": "'p' || n", "folded_name": "'p' || n"},
    "accounts_player": {"id": "n", "user_id": "n"},
    "games_run": {"id": "md5(n::text)::uuid", "player_id": "n"},
    "rankings_entry": {"run_id": "md5(n::text)::uuid", "player_id": "n"},
}
# Mostly low scores, thousands of them tied, with a long tail upward.
SCORE = "8 + 4 * floor(30000 * power((n::bigint * 7919 %% 100003) / 100003.0, 3))::int"


def add_players(cursor, first, last, keys):
    cursor.execute("SET session_replication_role = replica")  # Foreign keys hold by construction.
    for table, differing in COPIES.items():
        columns = [column.name for column in connection.introspection.get_table_description(cursor, table)]
        values = ", ".join(differing.get(column, f'model."{column}"') for column in columns)
        model = f"(SELECT * FROM {table} LIMIT 1) model"
        cursor.execute(
            f"INSERT INTO {table} SELECT {values} FROM generate_series(%s::int, %s::int) n, {model}", [first, last]
        )
    for key in keys:
        cursor.execute(
            f"""INSERT INTO rankings_standing (board_id, player_id, entry_id, score, place)
            SELECT %s, n, md5(n::text)::uuid, score,
                lpad(({tree.SLOTS} - score)::text, 7, '0') || lpad(n::text, 29, '0')
            FROM (SELECT n, {SCORE} AS score FROM generate_series(%s::int, %s::int) n) scores""",
            [key, first, last],
        )
        recount(cursor, key)
    cursor.execute("SET session_replication_role = origin")
    cursor.execute("VACUUM ANALYZE")


def recount(cursor, key):
    cursor.execute("SELECT score, count(*) FROM rankings_standing WHERE board_id = %s GROUP BY score", [key])
    counts = Counter()
    for score, players in cursor.fetchall():
        counts.update(dict.fromkeys(tree.nodes_counting(score), players))
    Tally.objects.filter(board=key).delete()
    Tally.objects.bulk_create((Tally(board_id=key, node=n, count=c) for n, c in counts.items()), batch_size=5000)
    Board.objects.filter(key=key).update(size=counts[tree.SLOTS])


def test_a_million_players_cost_no_more_than_ten_thousand(as_deployed):
    assert connection.vendor == "postgresql"
    list_score(last := make_member("last", ranked=True), 4)
    keys, browser, ms = keys_for("classic", None, timezone.now()), Browser(last), {}
    for first, players in [(FIRST_ID + 1, 10_000), (FIRST_ID + 10_000, 1_000_000)]:
        with connection.cursor() as cursor:
            add_players(cursor, first, FIRST_ID + players - 1, keys)
        assert [rows[-1].rank for rows in board_reads.neighbourhoods(last, keys).values()] == [players] * 3
        pages = {
            "first page": "/rankings/",
            "Your Rankings": "/rankings/yours/",
            "middle page": f"/rankings/?page={players // 50}",
            "help": "/help/",  # Reads no board, so it shows how much the machine's own speed has drifted.
        }
        ms[players] = medians({name: lambda url=url: partial(browser.request, url) for name, url in pages.items()}, 150)
        print(f"\n{players:,} players:", {name: round(taken, 1) for name, taken in ms[players].items()}, "ms")
    growth = ms[1_000_000]["first page"] / ms[10_000]["first page"]
    yours = ms[1_000_000]["Your Rankings"] / ms[1_000_000]["first page"]
    print(f"first page grew {growth:.2f} times; Your Rankings is {yours:.2f} times the first page")
    assert growth <= 1.5
    assert yours <= 3
