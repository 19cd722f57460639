"""What was done on a fourth down: go, fg or punt, as the coach chose it and not as it ended."""

import numpy as np
import pandas as pd

WORDS = {
    **dict.fromkeys(("go", "go_for_it", "went_for_it", "went", "run", "rush", "pass"), "go"),
    **dict.fromkeys(("sack", "scramble", "sneak", "qb_sneak"), "go"),
    **dict.fromkeys(("fake", "fake_punt", "fake_fg", "fake_field_goal"), "go"),
    **dict.fromkeys(("fg", "fga", "field_goal", "fieldgoal", "field_goal_attempt"), "fg"),
    "punt": "punt",
}
NO_CHOICE = ("no_play", "qb_kneel", "kneel", "qb_spike", "spike", "penalty", "safety")

# All of these match a play's description, in lowercase.
RUN_OR_PASS = (
    r"\b(?:pass(?:es)?|throws|sacked|scrambles|runs?|rush(?:es)?|sneak|"
    r"(?:left|right) (?:end|tackle|guard)|the middle)\b"
)
ASIDES = r"\([\w ]*formation\)|(?:penalty on|challenged).*"
DID_NOT_STAND = r"no play|nullified|too many men|kneels|spiked"
WIPED_OUT = r"(?i)no play\W*$"  # at the very end, since a review may have reversed an earlier one
BAD_SNAP = r"aborted|bad snap|fumble[sd] (?:the )?snap"
# A fumble after a throw, a direct snap or a run that got near the line comes from a fake.
FUMBLED_FAKE = r"fake|(?:\bpass\b|direct snap|for (?:no gain|-[1-4] |\d)).*fumbles"
RETREAT = r"punt formation|ob in end zone|for -(?:[5-9]|\d\d) yards"


def choice_made(play_type: pd.Series, description: pd.Series) -> pd.Series:
    """Empty for a kneel, a spike, a safety taken on purpose or a wiped-out play."""
    choice = play_type.map(WORDS).astype(object)
    # Old seasons mark some plays as wiped out that stood, and some files have only the words.
    untold = play_type.isna() | (play_type == "no_play")
    text = description[untold | (choice == "go")].astype("str").str.lower()
    text = text.str.replace(r"\s+", " ", regex=True)

    def says(pattern: str) -> pd.Series:
        return text.str.contains(pattern)

    action = text.str.replace(ASIDES, "", regex=True)
    kinds = {"fake|went for it": "go", r"\bpunt(?:s|ed)?\b": "punt", r"field goal|\bfg\b": "fg"}
    kinds[RUN_OR_PASS] = "go"
    found = [action.str.contains(kind) for kind in kinds]
    told = pd.Series(np.select(found, list(kinds.values()), ""), text.index)
    choice = choice.fillna(told.where(untold & (told != "") & ~says(DID_NOT_STAND)))

    # A botched kick is recorded as a run or a pass, and so is a safety taken on purpose.
    went = (choice == "go")[text.index]
    botched = says(BAD_SNAP) | (says("fumbles") & ~says(FUMBLED_FAKE))
    kicking = says("punt formation|field goal formation")
    forced = says(r"sacked|\bpass\b|safety nullified") | says(BAD_SNAP) | (botched & kicking)
    on_purpose = says("safety") & (says(r"intentionally") | (says(RETREAT) & ~forced))
    choice[text.index[went & botched & says("punt formation")]] = "punt"
    choice[text.index[went & botched & says("field goal formation")]] = "fg"
    choice[text.index[went & on_purpose]] = None
    return choice.mask(description.astype("str").str.contains(WIPED_OUT))
