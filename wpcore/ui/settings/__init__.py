"""What a visitor sets: the situation, his side, the matchup and the view."""
