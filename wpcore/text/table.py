"""A decision as the paper's table: a row for each option."""

from wpcore.text.wording import END_ZONE, boot, percent, points, words_of
from wpcore.valuation.decision import Decision

# An option's chance of success, then its WP if it fails and if it succeeds.
GAMBLES = {
    "go": ("p_convert", "wp_go_fail", "wp_go_success"),
    "fg": ("p_fg", "wp_fg_miss", "wp_fg_make"),
    "two": ("p_convert", "wp_two_fail", "wp_two_success"),
    "kick": ("p_kick", "wp_kick_miss", "wp_kick_make"),
    "challenge": ("p_overturn", "wp_challenge_lost", "wp_challenge_won"),
    "onside": ("p_recover", "", ""),
}


def decision_table(decision: Decision) -> list[dict[str, str]]:
    rows = []
    for option in decision.options:
        success, fails, succeeds = map(decision.results.get, GAMBLES.get(option, ("", "", "")))
        gain = ""
        if option == decision.call and decision.gain is not None and not decision.decided:
            low, high = points(decision.gain_low), points(decision.gain_high)
            gain = f"{points(decision.gain)} ({low} to {high})"
        row = {
            "Option": END_ZONE
            if option == "go" and decision.for_end_zone
            else words_of(option, decision).label,
            "Then": "" if "plan" in decision.results else decision.of_option("next", option) or "",
            "Win %": percent(decision.of_option("wp", option), 1),
            f"Gain ({percent(decision.interval)} interval)": gain,
            "Boot %": boot(decision.of_option("boot", option)),
            "Success %": percent(success),
            "Win % if it fails": percent(fails, 1),
            "Win % if it works": percent(succeeds, 1),
        }
        if "coach_go" in decision.results:
            row["Coaches pick it"] = percent(decision.of_option("coach", option))
        rows.append(row)
    return [{name: row[name] for name in row if any(other[name] for other in rows)} for row in rows]
