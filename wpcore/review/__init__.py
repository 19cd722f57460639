"""Real plays, games and coaches, looked back on."""
