"""The rules for the cards that a fit may try: for each choice, only the conditions that a player would give as its reason."""

from collections.abc import Iterator
from typing import NamedTuple

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.stats.facts import has_points
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.playbook import PlaybookRule
from trickbook.pipelines.words.playbook_file import read_rule
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

_ROLE = "role=maker role=defender role=partner role=maker,partner"
_OUT = "opponent_trumps=yes opponent_trumps=no"
_TRUMP_LEAD = f"""{_ROLE} {_OUT} trumps>=2 trumps>=3 trumps>=4 holds=most-trumps side_aces>=1
                  trumps_out<=2 trumps_out>=3 trumps_out>=5"""
_SIDE_LEAD = f"{_ROLE} {_OUT} trick<=3 trick>=4 trick<=6"
_WINNING = "safe=yes safe=no winning=partner winning=opponent"
_TRICK = f"{_WINNING} place=2 place=3 place=4 place>=3 led=trump led=side"
_TO_WIN, _TO_DUCK = f"{_TRICK} points>=10", f"{_TRICK} points<=9"
_SMEAR = "smear:safe=yes smear:winning=partner"
_IN_THE_SUIT = "suit_rounds=0 suit_rounds>=1 winning_card=master winning_card=beatable winning_card!=ruff"

# By the decision and the choice of a rule, the conditions that it may have. One that it must have stands with its choice,
# after a colon. So do those on the suit of a lead, since they narrow the choice itself.
_MENU = {
    "lead": {
        "draw-trumps draw-trumps:suit_void!=opponent draw-trumps:suit_void=partner": f"{_TRUMP_LEAD} holds=top-trump",
        "highest-trump highest-trump:suit_void!=opponent highest-trump:suit_void=partner": f"{_TRUMP_LEAD} holds=top-trump trumps=1",
        "lowest-trump lowest-trump:suit_void!=opponent": f"{_TRUMP_LEAD} holds!=top-trump",
        """side-ten:suit_holds=ace side-ace:suit_rounds=0 side-ace:suit_length<=3 side-master side-master:suit_ruff!=opponent
           side-master:suit_length<=3 side-master:suit_length>=3 side-master:suit_length>=4 side-master:suit_rounds>=1
           partners-suit partners-suit:suit_ruff!=opponent top-of-sequence top-of-sequence:suit_ruff!=opponent
           low-from-longest low-from-longest:suit_holds!=master low-from-longest:suit_ruff!=opponent
           spare-card spare-card:suit_ruff=partner spare-card:suit_ruff=opponent spare-card:suit_void!=opponent
           spare-card:suit_rounds>=1 spare-card:suit_length>=3 spare-card:suit_holds!=master
           spare-card:suit_holds!=master,guarded-ten spare-card:suit_holds!=master,guarded-king""": _SIDE_LEAD,
        "singleton low-from-shortest low-from-shortest:suit_rounds>=1": f"{_SIDE_LEAD} trumps>=1 trumps>=3 holds=top-trump",
    },
    "follow,discard": {f"cheapest-winner sure-winner {_SMEAR}": _TO_WIN, "spare-card": _TO_DUCK},
    "follow": {
        f"cheapest-winner sure-winner best-winner side-master finesse {_SMEAR}": f"{_TO_WIN} {_IN_THE_SUIT}",
        "spare-card lowest": f"{_TO_DUCK} {_IN_THE_SUIT}",
    },
    "discard": {
        "cheapest-winner sure-winner": f"{_TO_WIN} {_ROLE} holds=top-trump winning_card=master",
        f"{_SMEAR} singleton low-from-longest low-from-shortest": f"{_WINNING} place=2 place<=3 place=4 trumps>=1 trumps=0",
    },
}


class Offer(NamedTuple):
    rule: PlaybookRule  # with its decision, and what narrows its choice
    conditions: tuple[Condition, ...]  # that may be added, the plainest first


def offers(rules: Rules) -> Iterator[Offer]:
    for decisions, menu in _MENU.items():
        for choices, text in menu.items():
            words = [word for word in text.split() if FEATURES[_feature_of(word)].applies(rules)]
            conditions = tuple(read_rule(rules.game, word, "lowest").when[0] for word in words)
            for choice, _, suit in (each.partition(":") for each in choices.split()):
                is_of_the_game = ("guarded-king" if has_points(rules) else "guarded-ten") not in suit
                if CHOICES[choice].applies(rules) and is_of_the_game:
                    yield Offer(read_rule(rules.game, f"decision={decisions} {suit}", choice), conditions)


def _feature_of(condition: str) -> str:
    return condition.partition("=")[0].rstrip("!<>")
