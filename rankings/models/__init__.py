from rankings.models.boards import Board, Entry, Standing, Tally
from rankings.models.records import Best, Totals

__all__ = ["Best", "Board", "Entry", "Standing", "Tally", "Totals"]
