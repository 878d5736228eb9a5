"""What a guide's file records. Every later release must read it."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.picture import Finish
from trickbook.dashboard.guide.queries import guide_chart
from trickbook.data import FOLDER
from trickbook.engine.bots.settings import BASELINE_BOTS
from trickbook.engine.games.options import bad_choice, spell
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import listed
from trickbook.pipelines.documents import Document, Fields, Kind
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import check_size, choose_seed
from trickbook.pipelines.words.written_bots import write_bots, written_bots

EXAMPLES: dict[str, Path] = {path.stem: path for path in sorted((FOLDER / "guides").glob("*.toml"))}
_UNNAMED_BOT = BASELINE_BOTS[0]  # whom a guide meant before it could name any
_SIZES = ("page", "column")


class Pin(NamedTuple):
    """A simulation, by all that is needed to play it again."""

    rules: str
    bots: str
    seed: int
    deals: int


@dataclass(frozen=True)
class ChartSource:
    """Where a chart's numbers come from, and what they were."""

    chart: str
    filters: Filters = field(default_factory=Filters)
    options: tuple[tuple[str, str], ...] = ()
    runs: tuple[Pin, ...] = ()  # none for people's logs, or for a chart that simulates by itself
    bots_version: int | None = None
    fingerprint: str | None = None

    @property
    def request(self) -> Request:
        return Request(self.chart, self.filters, dict(self.options))

    @property
    def may_have_baseline(self) -> bool:
        return not self.runs and guide_chart(self.chart).scope == "group"


@dataclass(frozen=True)
class GuideChart:
    """A chart in a guide."""

    source: ChartSource
    title: str | None = None
    caption: str | None = None
    size: str | None = None  # "column" sets it beside the text that follows

    def finish(self, style: str = "light") -> Finish:
        return Finish(self.size or "page", style, self.title, self.caption)


Guide: TypeAlias = Document[GuideChart]


def _read_entry(fields: Fields) -> GuideChart:
    chart = fields.need("chart", str)
    options = fields.get("options", dict) or {}
    if guide_chart(chart).options.get("bots"):
        options = {"bots": _UNNAMED_BOT} | options
    Fields(options, *guide_chart(chart).options)
    source = ChartSource(
        chart,
        Filters.parse(fields.get("filters", dict) or {}),
        tuple(sorted((key, spell(value)) for key, value in options.items())),
        tuple(map(_read_pin, fields.get("runs", list) or [])),
        fields.get("bots_version", int),
        fields.get("fingerprint", str),
    )
    if source.may_have_baseline:
        source = replace(source, filters=replace(source.filters, baseline=_read_baseline(fields)))
    entry = GuideChart(source, fields.words("title"), fields.words("caption"), fields.get("size", str))
    if entry.size not in (None, *_SIZES):
        raise bad_choice("size", entry.size or "", listed(_SIZES))
    entry.finish().check()
    return entry


def _read_baseline(fields: Fields) -> str:
    bot = fields.get("baseline", str) or _UNNAMED_BOT
    if bot not in BASELINE_BOTS:
        raise bad_choice("baseline", bot, listed(BASELINE_BOTS))
    return bot


def _read_pin(table: object) -> Pin:
    fields = Fields(table, *Pin._fields)
    check_size(fields.need("deals", int))
    return Pin(
        Rules.of(fields.need("rules", str)).name,
        write_bots(written_bots(fields.need("bots", str))),
        choose_seed(fields.need("seed", int)),
        fields.need("deals", int),
    )


def _write_entry(entry: GuideChart) -> dict[str, Any]:
    source, baseline = entry.source, entry.source.filters.baseline
    return {
        "chart": source.chart,
        "title": entry.title,
        "caption": entry.caption,
        "size": entry.size,
        "runs": [pin._asdict() for pin in source.runs] or None,
        "baseline": baseline if source.may_have_baseline and baseline != _UNNAMED_BOT else None,
        "bots_version": source.bots_version,
        "fingerprint": source.fingerprint,
        "filters": source.filters.as_text() or None,
        "options": dict(source.options) or None,
    }


_KEYS = (
    *("chart", "title", "caption", "size", "filters", "options"),
    *("runs", "baseline", "bots_version", "fingerprint"),
)
GUIDE: Kind[GuideChart] = Kind("guide", _KEYS, _read_entry, _write_entry)
