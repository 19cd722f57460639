"""A file for each question that a staff can ask."""
