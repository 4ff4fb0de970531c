"""A task's initial priority. A worker takes the lowest number first."""

URGENT = 0  # A verification or a hint, which a player is waiting for. It never drops as low as SLOW.
SLOW = 4  # Long work that a player asked for, done in short pieces.
LAST = 9  # Work that no one player is waiting for.
