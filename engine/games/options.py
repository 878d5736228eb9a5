"""A rule option: its values, its default and when it can apply."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from trickbook.engine.errors import RulesError
from trickbook.engine.language import later, listed, tr, whole_number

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
            if (number := whole_number(text.removesuffix(".0"), self.choices)) is not None:
                return number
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


def one_of(name: str, label: str, meaning: str, *choices: Value) -> Option:
    return Option(name, label, meaning, choices[0], choices)


def target(default: int | None, highest: int) -> Option:
    meaning = later("The total that ends a match.")
    return Option("target", later("Match target"), meaning, default, range(1, highest + 1))


def by_name(*options: Option) -> dict[str, Option]:
    return {option.name: option for option in options}
