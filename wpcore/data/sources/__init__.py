"""What comes from outside: nflverse's plays and schedule, their known slips, and live scores."""
