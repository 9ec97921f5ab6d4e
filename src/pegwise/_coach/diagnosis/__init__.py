"""Finding the wrong response, when no code fits. `diagnose.py` leads."""
