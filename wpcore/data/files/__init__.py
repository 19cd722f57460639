"""Users' files as tables, and tables as files. `reader` makes sense of what is in them."""
