"""The rules and players of the training deals, drawn by lot so that one network serves every table."""

import numpy as np

from trickbook.engine.bots.basic import basic_move
from trickbook.engine.bots.style import BASIC, VETERAN, Style, entry_of
from trickbook.engine.bots.veteran.card_play import veteran_move
from trickbook.engine.core.records import Array
from trickbook.engine.games.options import Value
from trickbook.engine.games.rules import Rules, game_of

# How often each way of finding trump is taught, in card play and in calls.
_CALLING = {
    "trump_source=drawn may_pass=false": (4, 0),
    "trump_source=drawn": (1, 2),
    "trump_source=drawn after_passes=draw": (1, 2),
    "trump_source=chosen": (3, 4),
    "trump_source=chosen may_pass=false": (1, 1),
    "trump_source=auction": (2, 1),
}
_HOUSE_RULES = 0.25  # the share of tables at which the other options are drawn by lot too


def mixed_rules(game: str, purpose: str, random: np.random.Generator) -> Rules:
    options = game_of(game).options
    rules = Rules.of(str(random.choice(list(game_of(game).presets))))
    if "trump_source" in options:
        shares = np.array([share[purpose == "calls"] for share in _CALLING.values()])
        preset = random.choice(["rotterdam", "amsterdam", "amsterdam-club"], p=(0.55, 0.35, 0.1))
        rules = Rules.of(f"{preset} {random.choice(list(_CALLING), p=shares / shares.sum())}")
    if random.random() > _HOUSE_RULES:
        return rules
    changes: dict[str, Value] = {}
    for name in (
        "partner_exempt",
        "overtrump",
        "undertrump",
        "counter_pit",
        "min_bid",
        "scoring",
        "must_trump",
        "all_pass",
    ):
        if name in options and options[name].applies(rules.options):
            changes[name] = options[name].choices[random.integers(len(options[name].choices))]
    return rules.changed(changes)


def mixed_styles(purpose: str, self_play: bool, networks: int, random: np.random.Generator) -> Array:
    """For each team: who calls, who plays the cards, and who finishes a deal after a move that is only tried."""
    styles = Style.array(6).reshape(3, 2)
    callers, players, finishers = styles["kind"]
    styles["networks"], styles["signals"] = networks, random.random(2) < 0.88
    styles["boldness"] = random.choice([-2, -1, 0, 0, 0, 1, 2, 3], 2)
    callers[:] = VETERAN if self_play or purpose == "calls" else BASIC
    # Some opponents are `basic`, so that it does not count on everyone playing as it does itself.
    players[:] = VETERAN, BASIC if purpose == "cards" and random.random() < 0.4 else VETERAN
    finishers[:] = players if self_play else BASIC
    styles["entry"] = np.where(styles["kind"] == VETERAN, entry_of(veteran_move), entry_of(basic_move))
    return styles
