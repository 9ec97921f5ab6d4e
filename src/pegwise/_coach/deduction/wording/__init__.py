"""Findings in sentences that a child can follow: one inference in each, with its arithmetic.

The parts give clauses, which `steps.py` makes into sentences.
"""
