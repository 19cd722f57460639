"""Accept or decline a flag, challenge a ruling, or compare any two snaps."""

from dataclasses import replace
from typing import Any

import streamlit as st

from wpcore.advice.compare import MOMENT, Snap, compare
from wpcore.advice.penalty import flag_on, weigh
from wpcore.advice.spend_timeout import challenge
from wpcore.football.challenges import RULINGS
from wpcore.football.line import LONGEST_LINE
from wpcore.text import flags, wording
from wpcore.ui.display import answer, exports, show
from wpcore.ui.settings import flag as flag_settings
from wpcore.ui.settings import session
from wpcore.ui.settings.controls import choice_of_settings, control, down_choice, labeled

FLAG, CHALLENGE, COMPARE = "Accept or decline", "Challenge?", "Compare two snaps"
QUESTIONS = {
    name: {"challenge": name == CHALLENGE, "compare": name == COMPARE}
    for name in (FLAG, CHALLENGE, COMPARE)
}
SNAPS = {
    CHALLENGE: {"first": "If the ruling stands", "second": "If it is overturned"},
    COMPARE: {"first": "The first snap", "second": "The second snap"},
}
NOTES = {
    FLAG: "The situation is the flagged snap's, at the clock now. Net yards are to where the ball "
    "ended up, after any return. A foul behind the line is at minus yards. Offsetting fouls, two "
    "fouls on one play and fouls on a kickoff cannot be entered. A flag on a try is on Two-point.",
    CHALLENGE: "A lost challenge costs a timeout. It is taken that you have a challenge left, and "
    "that to use it costs nothing more.",
    COMPARE: "Each snap starts from the situation.",
}


def snap_controls() -> None:
    for snap, name in SNAPS[question].items():
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = f"{name}: what differs from the situation, from the side with the ball"
            control(
                st.text_input, snap, label, placeholder="1st & 10 opp 38", max_chars=LONGEST_LINE
            )
            control(st.checkbox, f"{snap}_theirs", "Their ball" if ours else "Our ball")


state, model, now = session.state(), session.model(), session.settings()
down, ours = now["down"], session.our_ball()
question = CHALLENGE if now["challenge"] else COMPARE if now["compare"] else FLAG
words = wording.describe(state, down, ours)
show.situation(state, words)
given = flag_settings.keywords(state, down)
flag = flag_on(state, down, **given)
if not session.presenting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choice_of_settings("flag_question", "The question", question, QUESTIONS)
        down_choice(down)
        if question == CHALLENGE:
            control(st.selectbox, "ruling", "What was ruled", width=230, **labeled(RULINGS))
            shares = {n / 10: f"{10 * n}%" for n in range(11)}
            shares |= {now["chance"]: wording.percent(now["chance"])}
            options = labeled(dict(sorted(shares.items())))
            control(st.selectbox, "chance", "Chance of winning it", width=140, **options)
    flag_settings.controls(given, flag) if question == FLAG else snap_controls()

if question == FLAG:
    decision, our_choice = weigh(state, down, flag, now["side"], model), flag.against != now["side"]
    chooser = "We choose" if our_choice else "They choose"
    play = f"{flags.describe(state, given.get('foul'), flag, ours)}. {chooser}"
    entered: dict[str, Any]
    entered = {f"play_{n}" if n == "gain" else n: given.get(n) for n in flag_settings.KEYWORDS}
    entered |= {"against": flag.against, "play_gain": flag.gain}
    about = exports.about(state, f"{words}. {play}", down=down, side=now["side"], **entered)
    show.aside(f"{play}.")
else:
    base = session.fields() | {name: now[name] for name in ("team", "opponent")}
    snaps = [Snap.parse(now[n], not now[f"{n}_theirs"], base, down) for n in ("first", "second")]
    first, second = (replace(snap, ours=snap.ours == ours) for snap in snaps)
    both, our_choice = first.columns("first") | second.columns("second"), True
    if question == COMPARE:
        decision, said = compare(first, second, model), f"{first.words()}. Or: {second.words()}"
    else:
        both["ruling"] = now["ruling"]
        decision = challenge(first, second, model, chance=now["chance"], ruling=now["ruling"])
        said = f"If it stands: {first.words()}. If it is overturned: {second.words()}"
        show.aside(f"{said}.")
    about = exports.about(state, said, MOMENT, **both)

answer.in_full(decision, about, "challenge" if question == CHALLENGE else "penalty", our_choice)
show.note(f"{NOTES[question]}\n\n{answer.BOOT_NOTE}")
