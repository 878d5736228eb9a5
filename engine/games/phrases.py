"""A rule option's value in a few words, for titles and menus."""

from trickbook.engine.games.options import Value
from trickbook.engine.language import later, number, tr

_NUMBERS = {
    "min_bid": later("bids from {number}"),
    "revoke_bonus": later("revoke bonus {number}"),
    "nat_bonus": later("nat bonus {number}"),
    "deals": later("{number} deals"),
    "target": later("to {number}"),
}
_CHOICES: dict[str, dict[Value, str]] = {
    "trump_source": {
        "chosen": later("chosen trump"),
        "drawn": later("drawn trump"),
        "rotating": later("rotating trump"),
        "auction": later("auction"),
    },
    "may_pass": {True: later("with passing"), False: later("no passing")},
    "first_clubs": {True: later("clubs first"), False: later("any suit first")},
    "after_passes": {
        "choose": later("free choice after four passes"),
        "draw": later("second draw after four passes"),
    },
    "partner_exempt": {True: later("need not trump partner"), False: later("must trump partner")},
    "overtrump": {
        "must": later("must overtrump"),
        "opponents": later("overtrump opponents only"),
        "free": later("need not overtrump"),
    },
    "undertrump": {"must": later("must undertrump"), "never": later("no undertrumping")},
    "four_of_a_kind": {
        "classic": later("four of a kind from jacks up"),
        "with_tens": later("four of a kind from tens up"),
        "any": later("any four of a kind"),
    },
    "counter_pit": {True: later("with tegenpit"), False: later("no tegenpit")},
    "revoke": {"forfeit": later("a revoke forfeits"), "redeal": later("redeal after a revoke")},
    "revoke_roem": {"all": later("all roem after a revoke"), "own": later("own roem after a revoke")},
    "kraken": {
        "off": later("no kraken"),
        "points": later("a kraak doubles the 162"),
        "all": later("a kraak doubles both scores"),
    },
    "kaboot_bonus": {True: later("with kaboot bonus"), False: later("no kaboot bonus")},
    "scoring": {"difference": later("lose the shortfall"), "standard": later("lose the whole bid")},
    "must_trump": {True: later("must trump"), False: later("need not trump")},
    "all_pass": {"redeal": later("redeal if all pass"), "dealer_bids": later("dealer must bid")},
    "opener": {
        "forehand": later("forehand opens"),
        "last_winner": later("last winners open"),
        "dealer": later("dealer opens"),
    },
}


def phrase(option: str, value: Value) -> str:
    if option in _NUMBERS:
        return tr(_NUMBERS[option], number=number(int(value or 0)))
    return tr(_CHOICES[option][value])
