"""An experiment as a value, read from the words in which a user asks for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import bad_choice
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import listed, number, tr, whole_number
from trickbook.engine.solver import check_solvable
from trickbook.engine.trials.finding import MOST_CHOICES, MOST_SCORES
from trickbook.pipelines.strategy.question import take_seat
from trickbook.pipelines.strategy.tables import read_bots
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.reading import Words, choice_names, read_choice, read_conditions, read_split
from trickbook.pipelines.words.vocabulary import CALLS, CARDS, CHOICES, FEATURES, JUDGES

# All are text, as in a URL or a guide's file. An empty one has its default.
OPTIONS = ("when", "try", "by", "score", "judge", "bots", "situations", "seed")
USUAL_SITUATIONS = {"play": 20_000, "solver": 200}
MOST_SITUATIONS = 100_000_000
MATCHES = 32  # that are played on from each choice, where the measure is the match


class MatchScore(NamedTuple):
    ours: int  # the chooser's team
    theirs: int
    deals_before: int


@dataclass(frozen=True)
class Experiment:
    """Everything that decides the result. Build one with `read_experiment`."""

    rules: Rules
    when: tuple[Condition, ...]
    choices: tuple[str, ...]
    by: Condition | None  # without a sign it is a whole feature
    scores: tuple[MatchScore, ...]  # that the deals start from, in turns
    judge: str
    bots: Lineup  # the chooser's team first
    situations: int
    seed: int

    @property
    def features(self) -> list[str]:
        return [each.feature for each in (*self.when, self.by) if each]

    @property
    def for_match(self) -> bool:
        """Whether the measure is the chance of winning the match, and not this deal's score."""
        return bool(self.scores) or any(FEATURES[name].of_match for name in self.features)

    @property
    def plays_matches(self) -> bool:
        """If not, every deal starts from the same score, and one that can hold no more situations is cut short."""
        return self.for_match and not self.scores

    @property
    def unit(self) -> int:
        """Results are whole numbers: points, or else the halves won of MATCHES. This turns one into the measure."""
        return 2 * MATCHES if self.for_match else 1


def read_experiment(rules: Rules, options: Mapping[str, str]) -> Experiment:
    given = {key: options.get(key, "").strip() for key in OPTIONS}
    judge = given["judge"].lower() or "play"
    if judge not in JUDGES:
        raise bad_choice("judge", judge, listed(JUDGES))
    if judge == "solver":
        check_solvable(rules)
        if "double" in choice_names(given["try"]):
            raise UsageError(tr("A kraak cannot be tried with open cards. Let the bots play on."))
    bots, words = read_bots(given["bots"]), Words.of(rules)
    if bots.a.count:
        words = words._replace(features={**words.features, "count": FEATURES["count"]})
    return Experiment(
        rules,
        read_conditions(words, given["when"]),
        _read_choices(rules, bots, given["try"]),
        read_split(words, given["by"]),
        _read_scores(rules, given["score"]),
        judge,
        bots,
        _read_number("situations", given, USUAL_SITUATIONS[judge], range(1, MOST_SITUATIONS + 1)),
        _read_number("seed", given, 1, range(2**63 - 1)),
    )


def _read_choices(rules: Rules, bots: Lineup, text: str) -> tuple[str, ...]:
    names = choice_names(text)
    for name in names:
        if name == "double" and rules.options.get("kraken") == "off":
            raise UsageError(tr("To try a kraak, set the option kraken to points or all."))
        if name not in CHOICES or not CHOICES[name].rule:
            read_choice(Words.of(rules), name)
        elif CHOICES[name].rule > len(bots.a.rules):
            raise UsageError(
                tr("To try “{name}”, the bot must be a playbook that has such a rule.", name=name)
            )
    if not 2 <= len(names) <= MOST_CHOICES:
        raise UsageError(tr("Give from 2 to {most} choices to try.", most=MOST_CHOICES))
    if all(any(CHOICES[name] in kind for name in names) for kind in (CALLS, CARDS)):
        raise UsageError(tr("A call and a card are never legal at the same moment. Try calls, or try cards."))
    if "double" in names and not {"double", "pass", "bot"}.issuperset(names):
        raise UsageError(tr("A kraak comes after the calls. Try double against pass."))
    return names


def _read_scores(rules: Rules, text: str) -> tuple[MatchScore, ...]:
    parts = [part for part in text.split("/") if part.strip()]
    if len(parts) > MOST_SCORES:
        raise UsageError(tr("An experiment can start from {count} match scores at most.", count=MOST_SCORES))
    tables = (take_seat(rules, "", "", UNKNOWN, part).state.table for part in parts)
    return tuple(MatchScore(*map(int, (*table.totals, table.deals_played))) for table in tables)


def _read_number(key: str, given: Mapping[str, str], usual: int, allowed: range) -> int:
    value = whole_number(given[key], allowed) if given[key] else usual
    if value is None:
        raise bad_choice(key, given[key], tr("{low} to {high}", low=allowed[0], high=number(allowed[-1])))
    return value
