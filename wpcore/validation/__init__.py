"""Checks of the models against what they did not see."""
