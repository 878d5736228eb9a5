"""What Kruisjassen is."""

from trickbook.engine.games.game import GAME_POINTS, Game, Preset, Scale, Words
from trickbook.engine.games.options import by_name, target
from trickbook.engine.language import later

KRUISJASSEN = Game(
    name="kruisjassen",
    title=later("Kruisjassen"),
    options=by_name(target(11, 100)),
    presets={"kruisjassen": Preset(later("Kruisjassen"), {})},
    plain_ranks={"A": 11, "K": 3, "Q": 2, "J": 1, "T": 10, "9": 0, "8": 0, "7": 0},
    trump_ranks={"J": 20, "9": 14, "A": 11, "K": 3, "Q": 2, "T": 10, "8": 0, "7": 0},
    last_trick=5,
    honours="J9",
    has_calls=False,
    bids_then_trump=False,
    lowest_bid=0,
    maker_leads=False,
    clockwise=True,
    duty_to_trump=False,
    trump_at_will=True,
    has_roem=False,
    has_revokes=False,
    has_signals=True,
    goal=100,
    longest_match=0,
    weights=("kruisjassen",),
    solver="points",
    sheet_reader="klaverjas",
    match_value=GAME_POINTS,
    words=Words(),
    scale=Scale(usual_score=0.3, decimals=2, lead_step=2, deficit_step=1, small_edge=0.05),
)
