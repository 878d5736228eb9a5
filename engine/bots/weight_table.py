"""The fitted weights as one array, by form of the game, situation and trait; and the weighted sum."""

from typing import TYPE_CHECKING

import numba
import numpy as np
from numba.extending import intrinsic

from trickbook.engine.bots.traits import Bid, Follow, Hand, Lead, Take
from trickbook.engine.bots.weights import FITTED
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Array
from trickbook.engine.games.ranking import ANY_GAME
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rulebook import AUCTION, Rulebook

# Variants share weights unless their aim differs, so that a comparison shows the rules and not fitting noise.
FORMS = tuple(dict.fromkeys(game.weights[end] for end in (0, -1) for game in GAMES.values()))
# By game, and whether an option has brought an auction.
_FORM_OF = np.array(
    [[FORMS.index(game.weights[end]) for end in (0, -1)] for game in GAMES.values()], np.uint8
)

SITUATIONS: dict[type[Hand | Take | Bid | Lead | Follow], tuple[str, ...]] = {
    Hand: ("usual", "must_trump"),
    Take: ("any_suit", "offered_suit"),
    Bid: ("usual", "standard_scoring"),
    Lead: ("maker", "makers_partner", "defender"),
    Follow: ("plain", "plain_partners", "trump", "trump_partners", "void", "void_partners"),
}
# Where each kind's situations start.
HAND, TAKE, BID, LEAD, FOLLOW, _END = (int(start) for start in np.cumsum([0, *map(len, SITUATIONS.values())]))
STARTS = dict(zip(SITUATIONS, (HAND, TAKE, BID, LEAD, FOLLOW), strict=True))
UNIT = 1000  # weights are thousandths
LIGHTEST = -(1 << 62)  # less than any option weighs


def _weights() -> Array:
    weights = np.zeros((len(FORMS), _END, max(len(kind._fields) for kind in SITUATIONS)), np.int64)
    for form, name in enumerate(FORMS):
        if name not in FITTED:
            raise NotImplementedError(
                f"Add {name!r}: {{}} to bots/weights.py, and fit it with tools/fit_basic.py."
            )
        for kind, start in STARTS.items():
            for index, trait in enumerate(kind._fields):
                row = FITTED[name].get(kind.__name__, {}).get(trait, ())
                weights[form, start : start + len(row), index] = row
    return weights


WEIGHTS = _weights()


@inlined
def form_of(rules: Rulebook) -> int:
    form: int = _FORM_OF[rules.game & ANY_GAME, int(rules.trump_source == AUCTION)]
    return form


if TYPE_CHECKING:

    def weigh(traits: tuple[float, ...], weights: Array) -> int: ...

else:

    @intrinsic
    def weigh(_typing, traits, weights):
        """The sum of each trait times its weight. numba cannot loop quickly over a tuple of mixed types."""

        def emit(context, builder, signature, args):
            row = context.make_array(weights)(context, builder, args[1]).data
            total = context.get_constant(numba.int64, 0)
            for index, kind in enumerate(traits):
                trait = builder.extract_value(args[0], index)
                weight = builder.load(builder.gep(row, [total.type(index)]))
                if kind == numba.float64:
                    # The flags let the compiler drop a trait that is always zero in a game.
                    term = builder.fmul(trait, builder.sitofp(weight, trait.type), flags=("nnan", "nsz"))
                    total = builder.add(total, builder.fptosi(term, total.type))
                else:
                    total = builder.add(
                        total, builder.mul(context.cast(builder, trait, kind, numba.int64), weight)
                    )
            return total

        return (numba.int64(traits, weights), emit) if weights.is_c_contig else None
