"""How much work a guide asks for, which is known before any of it is done."""

from collections.abc import Hashable
from contextlib import suppress

from trickbook.dashboard.charts.runs import matches_in
from trickbook.dashboard.guide.pins import stored_runs
from trickbook.dashboard.guide.queries import QUERY, guide_chart
from trickbook.dashboard.guide.spec import ChartSource, Guide, GuideChart
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import whole_number
from trickbook.pipelines.experiments.claims import size_asked
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.words.written_bots import written_bots

# About as many deals as can be played in the same time.
_A_SITUATION = {"play": 5, "solver": 500}
_A_QUERY = 50_000
_A_TESTED_DEAL = 10  # of a playbook, which is played again without each rule
_SHORTEST_RUN = 2000  # for storing it
_SAME_WORK = ("example", "problem", "checks")  # options under which charts share one experiment


def sources_in(guide: Guide) -> tuple[ChartSource, ...]:
    return tuple(item.source for item in guide.items if isinstance(item, GuideChart))


def options_of(source: ChartSource) -> dict[str, str]:
    return {**guide_chart(source.chart).options, **dict(source.options)}


def pinned_deals(source: ChartSource) -> int:
    return sum(max(pin.deals, _SHORTEST_RUN) for pin in source.runs)


def has_slow_bots(source: ChartSource) -> bool:
    return any(written_bots(pin.bots).is_slow for pin in source.runs)


def most_matches(deals: int, rules: str | None) -> int:
    """That so many deals are enough for, under these rules or else under any game's usual ones."""
    possible = [rules] if rules else [game.default_preset for game in GAMES.values()]
    return min(matches_in(deals, Rules.of(each)) for each in possible)


def deals_of_work(store: Store, sources: tuple[ChartSource, ...]) -> int:
    """Work that charts share counts once, and runs that are stored do not count."""
    work: dict[Hashable, int] = {}
    for source in sources:
        options = options_of(source)
        words = tuple(sorted(option for option in options.items() if option[0] not in _SAME_WORK))
        with suppress(TrickbookError):  # such a chart is never made, and says why
            if source.runs and source.runs not in work and stored_runs(store, source) is None:
                work[source.runs] = pinned_deals(source)
            work[source.filters, words] = _own_work(store, source, options)
    return sum(work.values())


def _own_work(store: Store, source: ChartSource, options: dict[str, str]) -> int:
    if source.chart == QUERY.name:
        return _A_QUERY
    if "situations" in options:
        judge, situations = size_asked(options)
        return situations * _A_SITUATION[judge]
    deals, matches = (whole_number(options.get(key, "")) or 0 for key in ("deals", "matches"))
    if "playbook" in options:
        return _A_TESTED_DEAL * deals
    if matches:
        return matches * _A_QUERY // most_matches(_A_QUERY, source.filters.resolved(store).rules)
    return 2 * deals  # each is played under two rule sets, or with several calls
