"""Fetching, reading and checking plays, and the training tables derived from them."""
