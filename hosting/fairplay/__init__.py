"""Finding scores that a program, or another player, has played. All but `holding` is for the worker only."""
