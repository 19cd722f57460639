"""The dashboard's entry point: `wpcore`, or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from wpcore.ui import frame
from wpcore.ui.guard import guard


def main() -> None:
    frame.run(
        {
            "": [  # the game: each of these is one click away
                st.Page("pages/decision.py", title="Decision", default=True),
                st.Page("pages/chart.py", title="Chart"),
                st.Page("pages/look_ahead.py", title="Look-ahead", url_path="look-ahead"),
                st.Page("pages/clock.py", title="Clock"),
                st.Page("pages/penalty.py", title="Penalty"),
                st.Page("pages/two_point.py", title="Two-point", url_path="two-point"),
            ],
            "The week": [
                st.Page("pages/card.py", title="Game card"),
                st.Page("pages/review.py", title="Game review", url_path="review"),
                st.Page("pages/scout.py", title="Scout"),
                st.Page("pages/coaches.py", title="Coaches"),
                st.Page("pages/how_sure.py", title="How sure is it?", url_path="how-sure"),
            ],
        }
    )


# With a plain script, a new server's first request for a sub-page would run that page alone.
app = st.App(main, lifespan=frame.warm_up, middleware=[Middleware(guard)])
