"""A league with a known answer: whole games solved, and then played out."""
