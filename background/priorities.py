"""Where a task starts in its queue. A worker takes the lowest number first."""

URGENT = 0  # A verification or a hint, which somebody is watching for. It never falls as far back as SLOW.
SLOW = 4  # Long work that a player asked for, done in short pieces.
LAST = 9  # Work that no one player is waiting for.
