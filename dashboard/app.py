"""The script that Streamlit runs."""

from trickbook.dashboard.runtime import preload
from trickbook.dashboard.widgets.plotly_script import fetch_plotly

if __name__ == "__main__":
    fetch_plotly()
    preload.wait()
    from trickbook.dashboard import precompute
    from trickbook.dashboard.runtime import session
    from trickbook.dashboard.widgets.frame import show_app

    show_app()
    if not session.user().pad:
        precompute.after_a_page()
