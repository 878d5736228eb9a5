"""The conditions that a search may try: those that bear on the decision at hand, as a player would put them."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules
from trickbook.engine.words.conditions import ABSENT
from trickbook.pipelines.stats.facts import has_points
from trickbook.pipelines.words.conditions import Condition, column, meeting
from trickbook.pipelines.words.vocabulary import FEATURES, Feature, features_for

_HAND = "role trumps holds side_aces"
_MATCH = "ahead our_score their_score deals_left"
_SUIT = "suit_holds suit_length suit_rounds suit_void"
_DEAL = "trick trumps_out forced bid pit tricks_needed"
_TRICK = "place led winning winning_card can_win points roem_open"
# By decision, the plainest first: of two conditions that pick the same situations, the first is kept.
BEARING_ON = {
    "call": f"seat bid {_HAND} strength voids singletons partner_called opponents_called {_MATCH}".split(),
    "trump": f"longest_suit strongest_suit suit_with_jack side_aces strength bid {_MATCH}".split(),
    "lead": f"{_HAND} {_DEAL} {_SUIT} voids singletons {_MATCH}".split(),
    "follow": f"{_TRICK} {_SUIT} roem_cost {_HAND} {_DEAL} {_MATCH}".split(),
    "discard": f"{_TRICK} {_HAND} {_DEAL} suit_rounds suit_void {_MATCH}".split(),
}
# The holdings that players look for, in a game with card points and in one without.
_HOLDINGS = {
    True: "trump-jack trump-nine top-trump jack-and-nine trump-ace stuk ace-ten bare-ten ace guarded-ten master",
    False: "trump-ace trump-king top-trump ace-king ace ace-queen guarded-king master",
}
_SIDES = "forehand,third", "second,dealer"


def candidate_conditions(
    rules: Rules, features: Array, first: Iterable[Condition] = (), without: Collection[str] = ()
) -> tuple[list[Condition], Array]:
    """Each condition that divides these situations in a way of its own, and their masks by condition and row.

    The conditions `first` are tried too, and the features `without` are not.
    """
    features, known = np.asfortranarray(features), features_for(rules)
    names = ["decision"]
    for decision, bearing in BEARING_ON.items():
        names += bearing if meeting([Condition("decision", "=", decision)], features).any() else []
    conditions = list(first)
    for name in dict.fromkeys(names):
        if name in known and name not in without:
            conditions += _conditions_on(rules, FEATURES[name], column(features, name))
    distinct: dict[bytes, tuple[Condition, Array]] = {}
    for each in conditions:
        mask = meeting([each], features)
        if mask.any() and not mask.all():
            distinct.setdefault(np.packbits(mask).tobytes(), (each, mask))
    masks = np.array([mask for _, mask in distinct.values()], bool).reshape(len(distinct), len(features))
    return [each for each, _ in distinct.values()], masks


def _conditions_on(rules: Rules, feature: Feature, values: Array) -> Iterator[Condition]:
    name, values = feature.name, values[values != ABSENT]
    if feature.values:
        words = [*feature.values, *_SIDES] if name == "seat" else list(feature.values)
        if name in ("holds", "suit_holds"):
            words = [word for word in _HOLDINGS[has_points(rules)].split() if word in feature.values]
        yield from (Condition(name, sign, word) for sign in ("=", "!=") for word in words)
    elif len(values):
        step = feature.span(rules).step
        steps = range(int(values.min()) // step * step, int(values.max()) + 1, step)
        if step == 1:
            yield Condition(name, ">=", "1")  # "a void" is plainer than "one void"
            yield from (Condition(name, "=", str(value)) for value in steps)
        for value in steps[1:]:
            yield from (Condition(name, ">=", str(value)), Condition(name, "<=", str(value - 1)))
