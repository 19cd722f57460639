"""The parts of the weekly pages: the card, a game's review, and scouting."""
