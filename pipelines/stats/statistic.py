"""A table with intervals, and the deals that it is based on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.groups import Group


@dataclass(frozen=True)
class Basis:
    """Whose deals, under which rules: a chart's footer."""

    rules: tuple[Rules, ...]
    played_by: tuple[str, ...]
    filters: Filters = field(default_factory=Filters)
    logs: tuple[str, ...] = ()
    seeds: tuple[int, ...] = ()
    demo: bool = False
    made_up: bool = False  # the people are, whether or not they came with the demo

    @property
    def game(self) -> str:
        return self.rules[0].game

    @staticmethod
    def of_group(group: Group) -> "Basis":
        shares, demo = group.shares, any(share.demo for share in group.shares)
        logs = dict.fromkeys(
            share.source_name for share in shares if share.seed is None and share.source_name
        )
        seeds = dict.fromkeys(share.seed for share in shares if share.seed is not None)
        return Basis(
            group.rules, group.played_by, group.filters, tuple(logs), tuple(seeds), demo, group.made_up
        )

    @staticmethod
    def of_runs(*runs: Run) -> "Basis":
        return Basis(
            tuple(dict.fromkeys(run.rules for run in runs)),
            tuple(dict.fromkeys(run.bots.name for run in runs)),
            seeds=tuple(dict.fromkeys(run.seed for run in runs)),
        )


@dataclass(frozen=True)
class Statistic:
    """The table is the same in every language. It usually has deals, value, low and high, and may have baseline."""

    table: pd.DataFrame
    basis: Basis
    deals: int
    left_out: Mapping[str, int] = field(default_factory=dict)  # by reason
    cause: str = ""  # why the table is empty, where `left_out` does not tell; marked with `later`
    baseline: str = ""  # the bots that people are compared with
    choices: tuple[str, ...] = ()  # for a cause that lists {choices}
    results: int = 0  # results without deals that were counted too
    details: object = None  # what a chart needs beside the table, such as an experiment's verdict
