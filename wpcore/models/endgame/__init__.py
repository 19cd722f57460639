"""The end of each half, and overtime, solved play by play."""
