"""What is known after some turns: the possible codes, and how a guess splits them."""
