from trickbook.dashboard.widgets.analysis import analysis_page
from trickbook.engine.language import tr


def show() -> None:
    intro = tr("When does a contract succeed, and who takes too much or too little?")
    analysis_page("bids", tr("Bid accuracy"), intro, "forehand", "nat", "pit", "kaboot", "strength")
