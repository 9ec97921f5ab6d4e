"""Turns and histories, as people write them."""
