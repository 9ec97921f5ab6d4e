"""Pegs and digits that are answered as words are: with a mark for each slot."""
