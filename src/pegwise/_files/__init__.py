"""Reading files within a limit, and writing them without losing anything."""
