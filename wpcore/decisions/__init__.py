"""Valuing the options, and what the members make of them."""
