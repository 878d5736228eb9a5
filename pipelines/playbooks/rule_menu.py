"""The rules for the cards that a fit may try: for each choice, only the conditions that a player would give as its reason."""

from collections.abc import Iterator
from typing import NamedTuple

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.playbook_file import read_rule
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

_ROLE = "role=maker role=defender role=partner role=maker,partner role!=maker"
_TRUMPS = "trumps=0 trumps>=1 trumps=1 trumps>=2 trumps<=2 trumps>=3 trumps>=4"
_OUT = "trumps_out=0 trumps_out>=1 trumps_out<=1 trumps_out>=2 trumps_out<=2 trumps_out>=3 trumps_out>=5"
_TOP = "holds=top-trump holds!=top-trump"
_VOID = "suit_void=opponent suit_void!=opponent suit_void=partner suit_void!=partner"
_ROUNDS = "suit_rounds=0 suit_rounds>=1 suit_rounds<=1"
_LENGTH = "suit_length<=2 suit_length>=2 suit_length<=3 suit_length>=3 suit_length>=4"
_GUARD = "suit_holds!=guarded-ten suit_holds!=guarded-king suit_holds!=master"
_SIDE_LEAD = f"{_ROLE} {_OUT} {_VOID} {_ROUNDS} trumps=0 trumps>=1"
_TRICK = """winning=partner winning=opponent place=4 place!=4 place=2 place=3 place>=3
            winning_card=master winning_card=beatable winning_card!=beatable winning_card=ruff winning_card!=ruff
            led=trump led=side can_win=yes can_win=no"""
_STAKE = "points>=10 points<=9"
_ROEM = "roem_cost=0 roem_cost<=4 roem_open>=20"
_FOLLOW = (
    f"{_TRICK} {_STAKE} suit_void=opponent suit_void!=opponent {_ROUNDS} suit_holds=master suit_holds!=master"
)

# By the decisions of a rule, and then by its choices.
_MENU = {
    "lead": {
        "highest-trump lowest-trump": f"{_ROLE} {_TRUMPS} {_OUT} {_TOP} suit_void!=opponent suit_void=opponent",
        "side-ace side-master": f"{_SIDE_LEAD} {_LENGTH}",
        "singleton partners-suit": f"{_SIDE_LEAD} {_GUARD}",
        "low-from-longest low-without-ace lowest no-roem": f"{_SIDE_LEAD} {_LENGTH} {_GUARD}",
    },
    "follow,discard": {
        "cheapest-winner most-points lowest": f"{_TRICK} {_STAKE}",
        "no-roem": f"{_TRICK} {_ROEM}",
    },
    "follow": {
        "cheapest-winner highest finesse lowest most-points": _FOLLOW,
        "no-roem": f"{_TRICK} {_ROEM}",
    },
    "discard": {
        "cheapest-winner lowest-trump highest-trump": f"{_TRICK} {_STAKE} {_ROLE} suit_void=opponent",
        "most-points side-ten singleton low-from-longest low-without-ace lowest": f"{_TRICK} trumps>=1 trumps=0",
    },
}


class Offer(NamedTuple):
    decision: Condition
    choice: str
    conditions: tuple[Condition, ...]  # the plainest first


def offers(rules: Rules) -> Iterator[Offer]:
    for decisions, menu in _MENU.items():
        for choices, text in menu.items():
            words = [word for word in text.split() if FEATURES[_feature_of(word)].applies(rules)]
            conditions = tuple(read_rule(rules.game, word, "lowest").when[0] for word in words)
            for choice in choices.split():
                if CHOICES[choice].applies(rules):
                    yield Offer(Condition("decision", "=", decisions), choice, conditions)


def _feature_of(condition: str) -> str:
    return condition.partition("=")[0].rstrip("!<>")
