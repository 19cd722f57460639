"""A situation in one line, as people say it: 4&2 own 28 Q4 2:08 up 6, or the same in sentences.

`words` gives each thing one spelling, `phrases` lists what can be said, and `reading` finds the one
way to split a line into phrases, or names the ways if there are two. `commentary` judges the words
that are left over.
"""

from wpcore.football.line.reading import EXAMPLE, LONGEST_LINE, read_line

__all__ = ["EXAMPLE", "LONGEST_LINE", "read_line"]
