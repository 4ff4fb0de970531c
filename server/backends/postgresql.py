"""A connection that PostgreSQL drops soon after our machine vanishes.

By default it waits two hours, and all that time a transaction that was cut off keeps its locks on a player or a board.
"""

from typing import Any, Self

import psycopg

# The kernel answers these probes, so a process may think for as long as it likes.
_SETTINGS = {"tcp_keepalives_idle": 2, "tcp_keepalives_interval": 1, "tcp_user_timeout": 4000}


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        """Not through libpq's `options`, which PgBouncer refuses."""
        connection = super().connect(*args, **kwargs)
        connection.execute("; ".join(f"SET {name} = {value}" for name, value in _SETTINGS.items()), prepare=False)
        connection.commit()
        return connection
