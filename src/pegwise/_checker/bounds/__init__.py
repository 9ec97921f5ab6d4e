"""Lower bounds on the value of a part, one to a file. `trying` uses them, the cheapest first."""
