"""Every rule option: its values, its default and when it can apply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from trickbook.engine.errors import RulesError
from trickbook.engine.language import later, listed, tr

Value: TypeAlias = bool | int | str | None


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    meaning: str
    default: Value
    choices: tuple[Value, ...] | range
    applies: Callable[[Mapping[str, Value]], bool] = lambda options: True
    condition: str = ""  # `applies`, in words

    def parse(self, given: object) -> Value:
        """Accept a value as JSON, Python or the command line gives it."""
        text = spell(given).strip().lower()
        if self.default is None and text == "none":
            return None
        if isinstance(self.choices, range):
            digits = text.removesuffix(".0")
            if digits.isdecimal() and len(digits) < 10 and int(digits) in self.choices:
                return int(digits)
        else:
            for choice in self.choices:
                if text == spell(choice):
                    return choice
        raise bad_choice(self.name, spell(given), self.describe_choices())

    def describe_choices(self) -> str:
        if not isinstance(self.choices, range):
            return listed(map(spell, self.choices))
        numbers = tr("{low} to {high}", low=self.choices[0], high=self.choices[-1])
        return listed(["none", numbers]) if self.default is None else numbers


def bad_choice(option: str, value: str, choices: str) -> RulesError:
    return RulesError(
        tr(
            "Option {option} cannot be “{value}”. Choose from: {choices}.",
            option=option,
            value=value[:40],
            choices=choices,
        )
    )


def spell(value: object) -> str:
    """A value as `--set` takes it."""
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def _choice(name: str, label: str, meaning: str, *choices: Value) -> Option:
    return Option(name, label, meaning, choices[0], choices)


def _target(default: int | None, highest: int) -> Option:
    meaning = later("The total that ends a match.")
    return Option("target", later("Match target"), meaning, default, range(1, highest + 1))


_KLAVERJASSEN = (
    _choice(
        "trump_source",
        later("How trump is found"),
        later("A player names it, a drawn card offers it, the suits take turns, or it is auctioned."),
        *("chosen", "drawn", "rotating", "auction"),
    ),
    Option(
        "may_pass",
        later("Players may pass"),
        later("If not, forehand must take the contract."),
        True,
        (True, False),
        lambda options: options["trump_source"] != "auction",
        later("trump_source is chosen, drawn or rotating"),
    ),
    Option(
        "first_clubs",
        later("Clubs first"),
        later("The first deal of a match offers clubs."),
        True,
        (True, False),
        lambda options: options["trump_source"] == "drawn",
        later("trump_source is drawn"),
    ),
    Option(
        "min_bid",
        later("Lowest bid"),
        later("The fewest tricks that may be bid."),
        5,
        range(1, 9),
        lambda options: options["trump_source"] == "auction",
        later("trump_source is auction"),
    ),
    _choice(
        "partner_exempt",
        later("No need to trump your partner"),
        later("A player who cannot follow suit may play any card while their partner is winning."),
        *(False, True),
    ),
    _choice(
        "overtrump",
        later("Duty to overtrump"),
        later("Beat the highest trump always, only when the opponents are winning, or when you like."),
        *("must", "opponents", "free"),
    ),
    _choice(
        "undertrump",
        later("Undertrumping"),
        later("With only lower trumps you must play one, or may not while you hold anything else."),
        *("must", "never"),
    ),
    _choice(
        "four_of_a_kind",
        later("Four of a kind"),
        later("Aces, kings and queens 100 and jacks 200; tens 100 as well; or 100 for every rank."),
        *("classic", "with_tens", "any"),
    ),
    _choice(
        "counter_pit",
        later("Tegenpit"),
        later("Defenders who take all eight tricks get 100 more."),
        *(False, True),
    ),
    _choice(
        "revoke",
        later("After a revoke"),
        later("The other team gets 162 and all roem, or the deal scores nothing."),
        *("forfeit", "redeal"),
    ),
    Option(
        "revoke_bonus",
        later("Revoke bonus"),
        later("What the other team gets on top after a revoke."),
        0,
        range(1001),
        lambda options: options["revoke"] == "forfeit",
        later("revoke is forfeit"),
    ),
    Option(
        "deals",
        later("Deals in a match"),
        later("The length of a boom."),
        16,
        range(1, 201),
        lambda options: options["target"] is None,
        later("no target is set"),
    ),
    _target(None, 10_000),
)

_TARNEEB = (
    _choice(
        "scoring",
        later("Scoring"),
        later(
            "A failed bid costs the shortfall, or costs the whole bid and the defenders score their tricks."
        ),
        *("difference", "standard"),
    ),
    _choice(
        "must_trump",
        later("Duty to trump"),
        later("A player who cannot follow suit must play a trump if they hold one."),
        *(False, True),
    ),
    _choice(
        "all_pass",
        later("When all pass"),
        later("The cards are dealt again, or the dealer must bid."),
        *("redeal", "dealer_bids"),
    ),
    _choice(
        "opener",
        later("Who bids first"),
        later("Forehand, or the first player of the team that won the last deal."),
        *("forehand", "last_winner"),
    ),
    _target(31, 500),
)

OPTIONS: dict[str, dict[str, Option]] = {
    "klaverjassen": {option.name: option for option in _KLAVERJASSEN},
    "kruisjassen": {"target": _target(11, 100)},
    "tarneeb": {option.name: option for option in _TARNEEB},
}
