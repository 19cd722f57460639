"""After a touchdown: kick, or go for two."""

from wpcore.advice.flips import break_even_line
from wpcore.advice.score_and_time import VARYING, tries_by_score_and_time
from wpcore.advice.two_point import TRIES, two_point
from wpcore.figures.calls import score_time_chart
from wpcore.football import rules
from wpcore.football.tries import FIELD_POSITION, before_touchdown
from wpcore.text import wording
from wpcore.ui.display import answer, charts, exports, show
from wpcore.ui.settings import session

model, ours = session.model(), session.our_ball()
fields = {name: value for name, value in session.fields().items() if name not in FIELD_POSITION}
before, decision = before_touchdown(fields), two_point(**fields, model=model)

words = wording.after_touchdown(before, ours)
about = exports.about(before, words, FIELD_POSITION, lead=fields["lead"])
show.situation(before, words)
answer.verdict_and_table(decision, ours)
answer.gains_and_flips(
    decision, about, lambda: {"Conversion chance": break_even_line(decision, ours)}
)
exports.csv_button("Table", "two-point", lambda: [about.columns | decision.to_dict()], about)

grid = tries_by_score_and_time(before, model)
words = f"By the lead after the touchdown, {wording.setting(before, ours)}"
chart = exports.about(before, words, (*FIELD_POSITION, *VARYING))
here = before.lead + rules.TOUCHDOWN, before.quarter, before.clock
charts.draw(score_time_chart(grid, here, TRIES, chart.caption, ours), "two-point-chart", 480, chart)
exports.csv_button("Chart", "two-point-chart", lambda: grid, chart)
