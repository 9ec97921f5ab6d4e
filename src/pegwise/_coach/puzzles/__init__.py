"""Setting puzzles. `deduction/` grades and solves them."""
