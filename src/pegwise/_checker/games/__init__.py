"""The games. A code is a column of numbers, one for each slot. Scorers take many columns at once,
and give each response as a number. A guess wins when it equals the secret."""
