"""Fill in the peaks and the counts of top tiles from the runs played so far."""

from django.db import migrations

_SIZE = "CASE mode WHEN 'relaxed' THEN 5 WHEN 'mini' THEN 3 WHEN 'large' THEN 6 WHEN 'huge' THEN 8 ELSE 4 END"
_PEAKS = f"""
    UPDATE rankings_totals SET (peak_tile, peak_score, peak_pairs, peak_move) = (
        SELECT COALESCE(MAX(run.peak_tile), 0), COALESCE(MAX(run.peak_score), 0),
            COALESCE(MAX(run.peak_pairs), 0), COALESCE(MAX(run.peak_move), 0)
        FROM games_run AS run
        WHERE run.player_id = rankings_totals.player_id AND kind = 'recorded' AND {_SIZE} = rankings_totals.size
    )
"""
_TOP_TILES = """
    INSERT INTO rankings_toptile (player_id, mode, tile, runs)
    SELECT player_id, mode, top_tile, COUNT(*) FROM games_run
    WHERE kind = 'recorded' AND status IN ('finished', 'abandoned')
    GROUP BY player_id, mode, top_tile
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0004_sizes_and_history"), ("rankings", "0002_peaks_and_top_tiles")]

    operations = [migrations.RunSQL([_PEAKS, _TOP_TILES], "DELETE FROM rankings_toptile")]
