from rankings.models.boards import Board, Entry, Standing, Tally
from rankings.models.records import Best, TopTile, Totals

__all__ = ["Best", "Board", "Entry", "Standing", "Tally", "TopTile", "Totals"]
