"""Peg boards with too many codes to list: counting, sampling and searching instead.

clues.py         the turns as equations
counting.py      tries the next three in turn
backtracking.py  few codes: find them all
tables.py        many codes and few clues: count them exactly
annealing.py     otherwise: estimate them
witnesses.py     one code, by backtracking in turns with annealing
climbing.py      a good guess
"""
