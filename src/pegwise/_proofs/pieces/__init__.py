"""A proof in pieces. A piece is one part of one opening, with an ordinary tree and proof."""
