"""What was done on a fourth down: go, fg or punt, as the coach chose it and not as it ended."""

import re
from typing import Any

import numpy as np
import pandas as pd

# These match a whole word for a play, spelled as nflverse would: "Kicked a FG" as kicked_a_fg.
WORDS = {
    "go": r"(go|went)(_for_it)?|fake.*|(qb_)?(sneak|scramble)d?|sack(ed)?|(ran|threw)(_it)?"
    r"|(run|rush|pass)(ed|ing)?(_(reception|incompletion|interception.*|touchdown))?",
    "fg": r"(kick(ed)?_(a_|the_)?|blocked_|missed_|made_)?(fga?|field_?goal)"
    r"(_(attempt|good|no_good|made|missed|blocked))?",
    "punt": r"(blocked_)?punt(ed)?(_it|_blocked)?(_away)?",
}
TRY_WORDS = {
    "kick": r"kick(ed)?|k|xp|pat|extra_(point|pt)|(1|one)(\.0|_?pt|_point)?",
    "two": r"((go|went)_for_)?(2|two)(\.0|_?pts?|_points?)?(_(try|attempt|conv|conversion))?",
}
SOME_KICK = r"kick(?:ed)?(?:_it)?"  # only the spot can tell which
NO_CHOICE = r"no_play|(qb_)?(kneel|spike)d?|knelt|(took_a_)?knee|penalty|safety"
NO_SNAP = (
    r"(onside|free)_kick|(onside_)?(kick_?off|ko)(_.*)?|(extra_(point|pt)|xp|pat)(_.*)?"
    r"|(2|two)_?(pt|point).*|(official_)?time_?out|two_minute_warning|end_(of_.*|period)"
)

# All of these match a play's description, in lowercase.
RUN_OR_PASS = (
    r"\b(?:pass(?:es|ed)?|throws|threw|sacked|scrambles|runs?|ran|rush(?:es|ed)?|sneak|"
    r"(?:left|right) (?:end|tackle|guard)|the middle)\b"
)
ASIDES = r"\([\w ]*formation\)|(?:penalty on|challenged).*"
KINDS = {"fake|went for it": "go", r"\bpunt(?:s|ed)?\b": "punt", r"field goal|\bfg\b": "fg"}
KINDS[RUN_OR_PASS] = "go"
KNEE_OR_SPIKE = r"\b(?:kneel(?:s|ed)?|knelt|(?:takes?|took) a knee|spiked?|spikes (?:it|the))\b"
DID_NOT_STAND = r"no play|too many men"
RETURNED = r"(?:punts|intercepted|blocked|recovered by).*touchdown nullified"  # the down stood
WIPED_OUT = r"(?i)no play\W*$"  # at the very end, since a review may have reversed an earlier one
BAD_SNAP = r"aborted|bad snap|fumble[sd] (?:the )?snap"
# A fumble after a throw, a direct snap or a run that got near the line comes from a fake.
FUMBLED_FAKE = r"fake|(?:\bpass\b|direct snap|for (?:no gain|-[1-4] |\d)).*fumbles"
RETREAT = r"punt formation|ob in end zone|for -(?:[5-9]|\d\d) yards"


# A record of a play names a player as the game feed does, or opens with what was done, after any
# names and yards. A remark says what might have been.
FEED_NAME = r"\b[A-Z][a-z]{0,2}\. ?[A-Z][A-Za-z']|\([A-Za-z ]*formation\)"
OPENING = (
    r"^(?:\([^)]*\)\s*)*(?:\S+\s+)?(?:(?:[A-Z#\d]\S*|y(?:ar)?ds?|up|for|an?)\s+){0,4}"
    rf"(?i:{'|'.join(KINDS)}|{KNEE_OR_SPIKE})"
)
WISHFUL = r"(?i)\b(?:should|would|could|hindsight|instead|expect\w*|consider\w*|never|\w+n't)\b"


def of_word(word: Any) -> str | None:
    return next((c for c, pattern in WORDS.items() if re.fullmatch(pattern, str(word))), None)


def named(words: pd.Series) -> pd.Series:
    """The choice that each word names, if any."""
    return words.map({word: of_word(word) for word in words.dropna().unique()}).astype(object)


def is_known(word: Any) -> bool:
    """Whether it is a word for some play, though that may be no choice."""
    return bool(of_word(word) or re.fullmatch(f"{SOME_KICK}|{NO_CHOICE}|{NO_SNAP}", str(word)))


def is_record(description: pd.Series) -> pd.Series:
    """Whether each text records a play, and is no remark on one."""
    text = description.astype("str")
    rest = text[~text.str.contains(FEED_NAME)]
    remarks = ~rest.str.contains(OPENING) | rest.str.contains(WISHFUL)
    return ~remarks.reindex(text.index, fill_value=False)


def choice_made(play_type: pd.Series, description: pd.Series) -> pd.Series:
    """Empty for a kneel, a spike, a safety taken on purpose or a wiped-out play."""
    choice = named(play_type)
    # Old seasons mark some plays as wiped out that stood, and some files have only the words.
    untold = play_type.isna() | (play_type == "no_play")
    text = description[untold | (choice == "go")].astype("str")
    text = text.where(is_record(text)).str.replace(rf"{WISHFUL}[^.]*", "", regex=True).str.lower()
    text = text.str.replace(r"\s+", " ", regex=True)

    def says(pattern: str) -> pd.Series:
        return text.str.contains(pattern)

    action = text.str.replace(ASIDES, "", regex=True)
    found = [action.str.contains(kind) for kind in KINDS]
    told = pd.Series(np.select(found, list(KINDS.values()), ""), text.index)
    wiped_out = says(DID_NOT_STAND) | says("nullified") & ~(
        says(RETURNED) & play_type[text.index].isna()
    )
    choice = choice.fillna(told.where(untold & (told != "") & ~wiped_out))

    # A botched kick is recorded as a run or a pass, and so is a safety taken on purpose.
    went = (choice == "go")[text.index]
    botched = says(BAD_SNAP) | (says("fumbles") & ~says(FUMBLED_FAKE))
    kicking = says("punt formation|field goal formation")
    forced = says(r"sacked|\bpass\b|safety nullified") | says(BAD_SNAP) | (botched & kicking)
    on_purpose = says("safety") & (says(r"intentionally") | (says(RETREAT) & ~forced))
    choice[text.index[went & botched & says("punt formation")]] = "punt"
    choice[text.index[went & botched & says("field goal formation")]] = "fg"
    choice[text.index[(went & on_purpose) | (says(KNEE_OR_SPIKE) & ~says("fake"))]] = None
    return choice.mask(description.astype("str").str.contains(WIPED_OUT))
