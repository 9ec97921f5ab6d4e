"""Building the wheels, and trying them as a user would. See docs/developing/compiled-code.md."""
