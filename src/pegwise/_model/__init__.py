"""The rules of a game, its notation and its codemaker; and the limits and errors of all work."""
