"""Deals that may be counted together: one game, and unless pooling is asked for, one rule set and one kind of player.

Made-up people are never in a group with real ones, nor games against bots with any others, pooled or not.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.pipelines.batch import opponent_in
from trickbook.pipelines.cache import by_revision
from trickbook.pipelines.selection import MADE_UP, PEOPLE, Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import check_source


class Share(NamedTuple):
    """The selected deals that one source has of one cohort."""

    source_id: int
    cohort_id: int
    deals: int
    whole: bool  # no filter leaves out any of its deals
    rules: Rules
    played_by: str  # PEOPLE, real or made up, or the bots' name
    bots_version: int | None
    seed: int | None
    demo: bool
    source_name: str  # empty for a correction by hand, which is no log
    made_up: bool
    results: int = 0  # without deals, which only the charts about people ask for


@dataclass(frozen=True)
class Group:
    store: Store
    filters: Filters
    rules: tuple[Rules, ...]
    shares: tuple[Share, ...] = ()
    same_cards: int = 0  # deals set aside in pooling, because another run has the same cards

    @property
    def game(self) -> str:
        return self.rules[0].game

    @property
    def played_by(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(share.played_by for share in self.shares))

    @property
    def is_people(self) -> bool:
        return self.played_by == (PEOPLE,)

    @property
    def is_practice(self) -> bool:
        """Whether a person played these deals against bots."""
        return any(map(opponent_in, self.played_by))

    @property
    def made_up(self) -> bool:
        return any(share.made_up for share in self.shares)

    @property
    def deals(self) -> int:
        return sum(share.deals for share in self.shares)

    @property
    def results(self) -> int:
        return sum(share.results for share in self.shares)

    @property
    def own_filters(self) -> Filters:
        """Filters that pick this group, and none of the others that were found with it."""
        if self.filters.pool:
            kind = self.played_by[0] if self.is_practice else self.filters.played_by
            return replace(self.filters, game=self.game, played_by=kind)
        played_by = MADE_UP if self.made_up else self.played_by[0]
        return replace(self.filters, game=self.game, rules=self.rules[0].name, played_by=played_by)

    @property
    def in_cohorts(self) -> str:
        """SQL on deal_rows or result_rows that lets DuckDB skip whole blocks of other rows."""
        return f"cohort_id IN ({', '.join(map(str, {share.cohort_id for share in self.shares})) or 'NULL'})"

    def deal_condition(self) -> tuple[str, list[object]]:
        """The group as SQL on deal_rows, with its values."""
        condition, values = self.filters.deal_condition()
        return f"{self.in_cohorts} AND {condition}", values

    def by_rules(self) -> list["Group"]:
        shares = {rules: tuple(each for each in self.shares if each.rules == rules) for rules in self.rules}
        return [Group(self.store, self.filters, (rules,), own) for rules, own in shares.items()]


def find_groups(store: Store, filters: Filters, with_results: bool = False) -> list[Group]:
    """The groups that pass resolved filters, the one that a user most likely means first."""
    shares = find_shares(store, filters, with_results)
    if filters.pool:
        return [_without_repeats(group) for group in _grouped(store, filters, shares, lambda share: None)]
    return _grouped(store, filters, shares, lambda share: (share.rules, share.played_by, share.bots_version))


def find_choices(store: Store, filters: Filters, with_results: bool = False) -> list[Group]:
    """As `find_groups`, followed by the made-up people that it leaves out: all that a user can choose from."""
    with store.read():
        groups = find_groups(store, filters, with_results)
        if filters.played_by in (None, PEOPLE) and not any(group.made_up for group in groups):
            groups += find_groups(store, replace(filters, played_by=MADE_UP), with_results)
    return groups


def find_games(store: Store, filters: Filters) -> list[Group]:
    """As `find_groups`, with all of a game's rule sets in one group, to be set side by side."""
    filters = replace(filters, rules=None)
    return _grouped(
        store, filters, find_shares(store, filters), lambda share: (share.played_by, share.bots_version)
    )


def find_shares(store: Store, filters: Filters, with_results: bool = False) -> list[Share]:
    return list(_shares(store, filters, with_results))


@by_revision(256)  # every chart of a page asks for the same ones
def _shares(store: Store, filters: Filters, with_results: bool) -> list[Share]:
    cohorts, values = filters.cohort_condition()
    if filters.played_by is None:
        one_kind, more = filters.one_kind_of_people()
        cohorts, values = f"{cohorts} AND {one_kind}", values + more
    with store.read() as connection:
        cutting = bool(filters.player or filters.since or filters.until or filters.lists)
        if filters.source is not None:
            check_source(connection, filters.source)
            holdings = "SELECT 1 FROM holdings WHERE source_id = ? LIMIT 1"
            cutting = cutting or bool(connection.execute(holdings, [filters.source]).fetchall())
        deals, more = filters.deal_condition()
        if cutting:
            chosen = (
                f"SELECT source_id, cohort_id, count(*) AS deals FROM deal_rows WHERE {deals} GROUP BY ALL"
            )
        else:
            chosen = "SELECT source_id, cohort_id, deals FROM shares WHERE deals > 0 AND source_id = coalesce(?, source_id)"
            more = [filters.source]
        chosen = f"SELECT *, 0 AS results FROM ({chosen})"
        if with_results:
            results, most = filters.result_condition()
            chosen += f" UNION ALL SELECT source_id, cohort_id, 0, count(*) FROM latest_results WHERE {results} GROUP BY 1, 2"
            more += most
        rows = connection.execute(
            f"""SELECT source_id, cohort_id, deals, rules, coalesce(bots, '{PEOPLE}'), bots_version, seed, demo,
                    if(kind = 'correction', '', name), made_up, results
                FROM ({chosen}) JOIN cohorts USING (cohort_id) JOIN source_rows USING (source_id)
                WHERE {cohorts} ORDER BY source_id, cohort_id, results""",
            more + values,
        ).fetchall()
    return [
        Share(source, cohort, deals, not cutting, Rules.of(rules), *rest)
        for source, cohort, deals, rules, *rest in rows
    ]


def in_preset_order(rules: Iterable[Rules]) -> tuple[Rules, ...]:
    return tuple(sorted(set(rules), key=lambda each: (list(PRESETS).index(each.preset), each.name)))


def _grouped(
    store: Store, filters: Filters, shares: list[Share], key: Callable[[Share], Hashable]
) -> list[Group]:
    members: defaultdict[Hashable, list[Share]] = defaultdict(list)
    for share in shares:
        members[share.rules.game, opponent_in(share.played_by), key(share)].append(share)
    groups = [
        Group(store, filters, in_preset_order(share.rules for share in each), tuple(each))
        for each in members.values()
    ]
    return sorted(groups, key=_likely_first)


def _likely_first(group: Group) -> tuple[bool, int, int]:
    """The user's own latest work comes before the demo. A few deals against bots must not take over every page."""
    latest = max((share.source_id for share in group.shares if not share.demo), default=0)
    return group.is_practice, -latest, -group.deals - group.results


def _without_repeats(group: Group) -> Group:
    """Runs on one seed have the same cards and are no independent samples, so keep the largest of each."""
    largest = {share.seed: share.cohort_id for share in sorted(group.shares, key=lambda share: share.deals)}
    kept = tuple(
        share for share in group.shares if share.seed is None or largest[share.seed] == share.cohort_id
    )
    pooled = replace(group, rules=in_preset_order(share.rules for share in kept), shares=kept)
    return replace(pooled, same_cards=group.deals - pooled.deals)
