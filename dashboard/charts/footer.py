"""What a chart rests on, in words."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from trickbook.engine.games.rules import Rules
from trickbook.engine.language import later, listed, number, tr, trn
from trickbook.pipelines.batch import opponent_in
from trickbook.pipelines.competitions import competition_title
from trickbook.pipelines.house_rules import rules_title
from trickbook.pipelines.selection import MADE_UP, PEOPLE
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.statistic import Basis, Statistic


def who(played_by: str) -> str:
    if bot := opponent_in(played_by):
        return tr("A person against {bot}", bot=bot)
    people = {PEOPLE: tr("People"), MADE_UP: tr("Made-up people")}
    return people.get(played_by) or tr("Bots: {name}", name=played_by)


def footer(statistic: Statistic, house_rules: Mapping[str, Rules]) -> str:
    basis, table = statistic.basis, statistic.table
    titles = [rules_title(rules, house_rules, spelt_out=True) for rules in basis.rules]
    parts = [_some(titles, 6), *_sources(basis), *_filters(basis)]
    if statistic.deals or not statistic.results:
        parts.append(trn("{count} deal", "{count} deals", statistic.deals))
    if statistic.results:
        parts.append(trn("{count} result", "{count} results", statistic.results))
    if statistic.baseline and not table.empty:
        parts.append(tr("compared with {bots} bots", bots=statistic.baseline))
    if "low" in table and not table.empty:
        parts.append(tr("95% intervals"))
    if any(column in table and (table[column] < ENOUGH).any() for column in ("deals", "matches")):
        parts.append(tr("faint or in brackets: fewer than {count}", count=ENOUGH))
    largest_first = Counter(dict(sorted(statistic.left_out.items()))).most_common()
    reasons = [f"{number(count)} ({tr(reason)})" for reason, count in largest_first]
    if reasons:
        parts.append(tr("left out: {reasons}", reasons=listed(reasons)))
    return " · ".join(parts)


def _sources(basis: Basis) -> list[str]:
    parts = [who(name) for name in basis.played_by if opponent_in(name)]
    if bots := [name for name in basis.played_by if name != PEOPLE and not opponent_in(name)]:
        says = later("simulated by {bots} bots, seed {seed}")
        if not bots[1:] and (untitled := re.fullmatch(r"playbook@\w+,([^@]+)", bots[0])):
            says, bots = later("simulated by a playbook against {bots} bots, seed {seed}"), [untitled[1]]
        parts.append(tr(says, bots=listed(bots), seed=_some(basis.seeds) or "–"))
    if basis.made_up:
        parts.append(tr("made-up people: {names}", names=_some(basis.logs)))
    elif PEOPLE in basis.played_by:
        parts.append(tr("people's logs: {names}", names=_some(basis.logs)))
    if basis.demo:
        parts.append(tr("demo"))
    return parts


def _filters(basis: Basis) -> list[str]:
    filters = basis.filters
    parts = [
        filters.competition and tr("competition: {name}", name=competition_title(filters.competition)),
        filters.player and tr("player {name}", name=filters.player),
        filters.since and tr("from {date}", date=filters.since),
        filters.until and tr("until {date}", date=filters.until),
    ]
    return [part for part in parts if part]


def _some(items: Sequence[object], most: int = 3) -> str:
    if any("," in str(item) for item in items):
        items = [f"“{item}”" for item in items]
    if len(items) <= most:
        return listed(items)
    return tr(
        "{names} and {count} more", names=listed(items[: most - 1]), count=number(len(items) - most + 1)
    )
