import numpy as np

from tests.helpers import random_states, states_of
from wpcore import decision_chart
from wpcore.figures.calls import LETTER_WIDTH, field_chart
from wpcore.text.wording import SHORT_LABELS


def test_a_calls_name_lies_on_its_own_cells_from_end_to_end():
    late, seen = {"quarter": 4, "clock": range(1, 200), "lead": range(-12, 13)}, set()
    for state in states_of(random_states(25, seed=1, **late)):
        cells = decision_chart(state)
        cells = cells.assign(shown=cells["call"].mask(cells["decided"], "decided"))
        (names,) = field_chart(cells, state, "boot_pct", "").figure.select_traces({"mode": "text"})
        for x, y, name in zip(names.x, names.y, names.text, strict=True):
            reach = 99 * LETTER_WIDTH * len(name) / 2 - 0.5
            under = cells[
                (np.abs(cells["yardline"] - x) <= reach) & (np.abs(cells["yards_to_go"] - y) < 1)
            ]
            assert {SHORT_LABELS[call].upper() for call in under["shown"]} == {name}
            seen.add(name)
    assert seen >= {"GO", "FG", "PUNT", "DECIDED"}
