"""The floor for every page: one slider and one heatmap, with nothing to compute."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

score = st.select_slider("Score", range(-28, 29), 0)
cells = np.random.default_rng().random((15, 99))
st.plotly_chart(go.Figure(go.Heatmap(z=cells), {"title": {"text": f"Score {score}"}}))
