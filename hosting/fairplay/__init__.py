"""Finding scores that a program, or another player, has played. All but `holds` is for the worker only."""
