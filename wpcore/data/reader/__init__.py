"""From a user's table of plays, however it is laid out, to checked game states."""
