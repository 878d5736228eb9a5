"""The script that Streamlit runs."""

from trickbook.dashboard.parts.frame import show_app

if __name__ == "__main__":
    show_app()
