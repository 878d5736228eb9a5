from trickbook.dashboard.widgets.analysis import analysis_page
from trickbook.engine.language import tr


def show() -> None:
    intro = tr("How often bonus points fall, who gets them, and when they decide a deal.")
    analysis_page("roem", tr("Roem"), intro, "roem", "run", "stuk", "nat", "pit", "kaboot")
