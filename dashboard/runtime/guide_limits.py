"""Refusing a guide, or one of its charts, that asks for more than its user may have."""

from trickbook.dashboard.guide import workload
from trickbook.dashboard.guide.pins import stored_runs
from trickbook.dashboard.guide.spec import ChartSource, Guide
from trickbook.dashboard.runtime.cache import cached
from trickbook.dashboard.runtime.experiments import check_size
from trickbook.dashboard.runtime.heavy_work import counted
from trickbook.dashboard.runtime.limits import Limits
from trickbook.engine.errors import UsageError
from trickbook.engine.language import later, number, tr, whole_number
from trickbook.pipelines.store.database import Store


def check_guide(guide: Guide, store: Store, limits: Limits) -> None:
    if not limits.public:
        return
    sources = workload.sources_in(guide)
    if len(sources) > limits.charts_in_a_guide:
        says = later("A visitor's guide can have {most} charts, not {count}.")
        raise _too_large(says, limits.charts_in_a_guide, len(sources))
    if (deals := counted(tr("Guide"), workload.deals_of_work, store, sources)) > limits.deals_in_a_guide:
        says = later("A visitor's guide can take as much work as playing {most} deals, not {count}.")
        raise _too_large(says, limits.deals_in_a_guide, deals)


def check_chart(source: ChartSource, store: Store, limits: Limits) -> None:
    if not limits.public:
        return
    options = workload.options_of(source)
    if "situations" in options:
        check_size(options, limits)
    caps = {
        "deals": limits.simulated_deals,
        "matches": workload.most_matches(limits.deals_in_a_chart // 2, source.filters.resolved(store).rules),
    }
    too_many = any((whole_number(options.get(key, "")) or 0) > cap for key, cap in caps.items())
    long_run = workload.pinned_deals(source) > limits.deals_in_a_chart or workload.has_slow_bots(source)
    if too_many or (long_run and cached(stored_runs, store, source) is None):
        raise UsageError(
            tr("It needs more simulation than a visitor may run. Download the guide and build it at home.")
        )


def _too_large(says: str, most: int, count: int) -> UsageError:
    advice = tr("Use fewer charts, or build it on your own computer.")
    return UsageError(f"{tr(says, most=number(most), count=number(count))} {advice}")
