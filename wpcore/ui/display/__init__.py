"""What a page shows: words, tables, charts and files to take away."""
