"""The bots, the coach and their search. Compiled with Numba, so the web process never imports them."""
