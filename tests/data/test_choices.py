import pandas as pd
import pytest

from wpcore.data.choices import choice_made

PUNT, KICK = "(Punt formation) A.Punter", "(Field Goal formation) A.Holder"


@pytest.mark.parametrize(
    ("play_type", "words", "choice"),
    [
        ("run", f"{PUNT} to AAA 9 for -12 yards. FUMBLES, and recovers at AAA 9.", "punt"),
        ("run", f"{PUNT} FUMBLES (Aborted) at AAA 0, ball out of bounds, SAFETY.", "punt"),
        ("pass", f"{KICK} to BBB 20 for -7 yards. FUMBLES. A.Holder pass incomplete.", "fg"),
        ("pass", f"{KICK} pass to A.End for 2 yards. Bad snap.", "fg"),
        ("run", f"{PUNT} right end to AAA 44 for 9 yards. FUMBLES.", "go"),
        ("pass", f"{PUNT} pass to A.Gunner to BBB 40 for 20 yards. FUMBLES.", "go"),
        ("run", "A.Passer FUMBLES (Aborted) at AAA 40.", "go"),
        ("run", "A.Runner ran ob in End Zone for -19 yards, SAFETY.", None),
        ("run", f"{PUNT} tackled in End Zone for -1 yards, SAFETY.", None),
        ("run", "A.Runner left guard tackled in End Zone for -1 yards, SAFETY.", "go"),
        ("pass", "A.Passer sacked in End Zone for -8 yards, SAFETY.", "go"),
        ("no_play", "A.Punter punts 40 yards.\r\nPENALTY on BBB, Holding, enforced.", "punt"),
        ("no_play", "A.Kicker 31 yard field goal is GOOD. PENALTY on BBB, between downs.", "fg"),
        ("no_play", "A.Punter punts 40 yards. PENALTY on AAA, Holding - No Play.", None),
        ("no_play", "A.Kicker 31 yard field goal is GOOD, NULLIFIED by Penalty.", None),
        ("no_play", "(Field Goal formation) PENALTY on AAA, Delay of Game.", None),
        (None, "(Pass formation) Penalty on AAA, Illegal Forward Pass, declined.", None),
        (None, "A.Passer throws short right", "go"),
        (None, "Punt to left hash", "punt"),
        (None, "48 yd FG missed wide left", "fg"),
        (None, "Fake field goal run", "go"),
        (None, "Bad spot, left hash", None),
        ("punt", "A.Punter punts 40 yards. PENALTY on BBB, Offside - NO PLAY.", None),
        ("rush", "A.Passer takes a knee for a loss of 1", None),
        ("pass", "A.Passer spiked the ball to stop the clock.", None),
        ("run", "A.Runner up the middle for 2 yards (B.Spikes, C.Kneeland).", "go"),
        (None, "A.Punter punts 50 yards. B.Back for 80 yards, TOUCHDOWN NULLIFIED.", "punt"),
        (None, "A.Passer pass INTERCEPTED by B.Back, TOUCHDOWN NULLIFIED by Penalty.", "go"),
        (None, "A.Passer pass for 9 yards, TOUCHDOWN NULLIFIED. PENALTY - No Play.", None),
        (None, "Pat Booter 45 Yd Field Goal", "fg"),
        (None, "A.Passer sacked. Should have punted", "go"),
        (None, "Came up short, and a punt was safer", None),
        (None, "Punt would have pinned them", None),
        (None, "Nice kick; look out for the fake", None),
        ("qb_kneel", "A.Passer kneels to AAA 20 for -1 yards.", None),
    ],
)
def test_what_counts_is_what_the_coach_chose(play_type, words, choice):
    (made,) = choice_made(pd.Series([play_type], dtype=object), pd.Series([words]))
    assert (None if pd.isna(made) else made) == choice
