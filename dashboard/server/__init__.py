"""The web server around Streamlit: who gets in, and how it starts and stops."""
