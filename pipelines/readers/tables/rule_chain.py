"""How the sheet reader decides: by named rules, tried in the order in which they are written."""

from collections.abc import Callable
from typing import Generic, NamedTuple, ParamSpec, TypeVar

Case = ParamSpec("Case")
Answer = TypeVar("Answer")


class Decision(NamedTuple, Generic[Answer]):
    answer: Answer
    why: str


class RuleChain(Generic[Case, Answer]):
    """A rule is a function that answers, or returns None to leave the case to the next. The last one always answers."""

    def __init__(self) -> None:
        self._rules: list[tuple[Callable[Case, Answer | None], str]] = []

    def rule(self, why: str) -> Callable[[Callable[Case, Answer | None]], None]:
        """A decorator that adds a rule. `why` tells the user what it means that this rule answered: "" for nothing unusual."""
        return lambda rule: self._rules.append((rule, why))

    def decide(self, *args: Case.args, **kwargs: Case.kwargs) -> Decision[Answer]:
        for rule, why in self._rules:
            if (answer := rule(*args, **kwargs)) is not None:
                return Decision(answer, why)
        raise AssertionError("The last rule gave no answer.")
