"""The words that pages, commands and the card share."""
