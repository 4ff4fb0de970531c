from rankings.models.boards import Board, Entry, Relisting, Standing, Tally
from rankings.models.records import Best, TopTile, Totals

__all__ = ["Best", "Board", "Entry", "Relisting", "Standing", "Tally", "TopTile", "Totals"]
