"""Fit the weights of the `basic` bot from nothing, and write them to engine/bots/weights.py.

Each round the bot plays deals, tries its options at every turn, and plays each of them out. The weights
become the least-squares fit of reward on traits, among the options that were close. Old rounds fade.
"""

import argparse
from pathlib import Path

import numpy as np
from fit_evidence import TRAITS, Evidence, Option
from fit_trials import MOST_OPTIONS, Fitting, gather

from trickbook.engine.bots.seating import styles_of
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.bots.traits import Follow
from trickbook.engine.bots.weight_table import FORMS, SITUATIONS, STARTS, UNIT, WEIGHTS
from trickbook.engine.bots.weights import FITTED
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.match import Match
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules

Named = dict[str, dict[str, tuple[int, ...]]]

OUT = Path(__file__).parent.parent / "engine" / "bots" / "weights.py"

# For each form: the rules that it is fitted on, and the opponents.
TABLES = {
    "klaverjassen": [
        ("rotterdam", "basic"),
        ("amsterdam", "basic"),
        ("utrecht", "basic"),
        ("rotterdam trump_source=drawn", "basic"),
        ("amsterdam-club trump_source=drawn", "basic"),
        ("rotterdam trump_source=drawn may_pass=false", "random"),
    ],
    "kruisjassen": [("kruisjassen", "basic")] * 3 + [("kruisjassen", "random")],
    "tarneeb": [
        ("tarneeb", "basic"),
        ("tarneeb-standard", "basic"),
        ("tarneeb-strict", "basic"),
        ("tarneeb target=41 all_pass=dealer_bids", "basic"),
        ("tarneeb-standard target=61 all_pass=dealer_bids", "basic"),
        ("tarneeb-standard target=41 must_trump=true", "basic"),
    ],
    "leiden": [
        ("leiden", "basic"),
        ("leiden min_bid=1", "basic"),
        ("leiden min_bid=4", "basic"),
        ("leiden min_bid=6", "basic"),
        ("rotterdam trump_source=auction", "basic"),
    ],
}

ROUNDS = 60
MEMORY = (0.6, 0.93)  # the share of the evidence that outlasts a round: in the first round, and in the last
CARD_TEMPERATURE = (8.0, 1.2)  # in points, likewise
CALL_TEMPERATURE = (30.0, 4.0)
RIDGE = 3.0  # holds the weights of rare traits near zero
MOST_NEEDED = 100

# Giving signals is an agreement, so these two weights are set. What a signal is worth to its reader is fitted.
SIGNALS = {"true_signal": 3, "false_signal": -3}


def solve(evidence: Array) -> Array:
    """The weights that fit the evidence best, by situation."""
    spread, gain = evidence["spread"] + RIDGE * np.eye(TRAITS), evidence["gain"].copy()
    discarding = STARTS[Follow] + SITUATIONS[Follow].index("void_partners")
    for trait, points in SIGNALS.items():
        index = Follow._fields.index(trait)
        if evidence["spread"][discarding, index, index]:
            spread[discarding, index], gain[discarding, index] = np.eye(TRAITS)[index], points
    return np.rint(UNIT * np.linalg.solve(spread, gain[..., None])[..., 0])


def even_match() -> Array:
    """Tarneeb: the chance of winning, by the points that we and they still need, before anything is known."""
    chance = np.full((MOST_NEEDED + 1, MOST_NEEDED + 1), 0.5)
    chance[0, 1:], chance[1:, 0] = 1, 0
    return chance


def look_ahead(chance: Array, scores: Array) -> None:
    """Take the chances of a match three deals further back, from a sample of deals' scores."""
    results, counts = np.unique(np.concatenate([scores, scores[:, ::-1]]), axis=0, return_counts=True)
    needs = np.arange(1, MOST_NEEDED + 1)
    after = np.clip(needs - results[:, :, None], 0, MOST_NEEDED)
    for _ in range(3):
        chance[1:, 1:] = np.average(chance[after[:, 0, :, None], after[:, 1, None, :]], 0, counts)


def fit(form: str, deals_a_round: int, seed: int) -> Named:
    weights, evidence = np.zeros_like(WEIGHTS), Evidence.array(WEIGHTS.shape[1])
    own, tables = weights[FORMS.index(form)], TABLES[form]
    matches = [Match.new(seed=seed * len(tables) + index, over=True) for index in range(len(tables))]
    chances = [even_match() for _ in tables]
    for progress in np.linspace(0, 1, ROUNDS):
        memory, *temperatures = (
            first * (last / first) ** progress for first, last in (MEMORY, CARD_TEMPERATURE, CALL_TEMPERATURE)
        )
        evidence["spread"] *= memory
        evidence["gain"] *= memory
        for (rules, opponents), match, chance in zip(tables, matches, chances, strict=True):
            styles, deals = (
                styles_of(Lineup.of(f"basic,{opponents}"), Rules.of(rules)),
                blank_deals(deals_a_round // len(tables)),
            )
            trial = Fitting(
                weights, styles, Table.array(2), Option.array(MOST_OPTIONS), evidence, chance, *temperatures
            )
            gather(rulebook(Rules.of(rules)), trial, match, Dice.new(), deals)
            if form == "tarneeb":
                look_ahead(chance, deals["score"])
        own[:] = solve(evidence)
    return named(own)


def named(weights: Array) -> Named:
    """A form's weights by kind and trait, without the traits that the form does not have."""
    by_kind = {}
    for kind, start in STARTS.items():
        columns = weights[start : start + len(SITUATIONS[kind])].T.tolist()
        traits = {trait: tuple(row) for trait, row in zip(kind._fields, columns, strict=False) if any(row)}
        if traits:
            by_kind[kind.__name__] = traits
    return by_kind


def source(fitted: dict[str, Named]) -> str:
    columns = {kind.__name__: ", ".join(situations) for kind, situations in SITUATIONS.items()}
    lines = [
        '"""The weights of `basic`\'s traits, in thousandths. Written by tools/fit_basic.py: do not edit."""',
        "",
        "FITTED: dict[str, dict[str, dict[str, tuple[int, ...]]]] = {",
    ]
    for form, kinds in fitted.items():
        lines.append(f'    "{form}": {{')
        for kind, traits in kinds.items():
            lines.append(f'        "{kind}": {{  # {columns[kind]}')
            lines += [f'            "{trait}": {row},' for trait, row in traits.items()]
            lines.append("        },")
        lines.append("    },")
    return "\n".join([*lines, "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--form", action="append", choices=FORMS, help="fit only this form (repeatable)")
    parser.add_argument("--deals", type=int, default=6000, help=f"deals in each of the {ROUNDS} rounds")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=OUT)
    arguments = parser.parse_args()
    fitted = dict(FITTED)
    for form in arguments.form or FORMS:
        print(f"Fitting {form}", flush=True)
        fitted[form] = fit(form, arguments.deals, arguments.seed)
    arguments.out.write_text(source(fitted), encoding="utf-8")


if __name__ == "__main__":
    main()
