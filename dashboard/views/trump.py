from trickbook.dashboard.widgets.analysis import analysis_page
from trickbook.engine.language import tr


def show() -> None:
    intro = tr("Which hands make a good trump, and how much depends on the other cards?")
    analysis_page("trump", tr("Trump choice"), intro, "top", "side ace", "nat")
