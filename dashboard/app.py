"""The script that Streamlit runs."""

from trickbook.dashboard import preload

if __name__ == "__main__":
    preload.fetch_plotly()
    preload.wait()

    from trickbook.dashboard.parts.frame import show_app

    show_app()
