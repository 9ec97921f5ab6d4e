"""Grading a game in hindsight. `reviewer.py` leads, and `report.py` is what it gives."""
