"""Plotly figures and the printed card. No Streamlit here."""
