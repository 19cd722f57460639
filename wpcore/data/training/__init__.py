"""From plays to what the models learn from, and long fits kept on disk."""
