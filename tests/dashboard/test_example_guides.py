"""The example guides build anywhere, follow their cards, and say what their charts show.

If new cards or new bots fail this, run tools/make_guides.py and read the result.
"""

import re

import pytest

from support.commands import trickbook
from trickbook.dashboard.guide import workload
from trickbook.dashboard.guide.pins import rebuild
from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE
from trickbook.dashboard.runtime.guide_limits import check_chart
from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.engine.games.rules import GAMES, Rules
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.store.sources import list_sources
from trickbook.pipelines.words.written_bots import written_playbook

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("example-guides")]
# For the last section, by the group in its chart: whether the text says that the first choice gains or loses.
BEYOND_THE_CARD = {"klaverjassen": {"1": "-", "3": "+"}, "tarneeb": {"8": "-", "9": "-"}, "kruisjassen": {}}


@pytest.mark.parametrize("game", GAMES)
def test_a_guide_has_every_rule_of_its_card_and_says_what_its_charts_show(store, game):
    guide = GUIDE.read(EXAMPLES[game].read_bytes(), game)
    sources, items = workload.sources_in(guide), guide.items
    card = next(source for source in sources if source.chart == "strategy-card")
    playbook = shipped_card(Rules.of(card.filters.rules)).playbook
    assert written_playbook(dict(card.options)["playbook"]) == playbook
    sections = {
        int(number) - 1: items[at : at + 3]
        for at, item in enumerate(items)
        for number in re.findall(r"### Rule (\d+)", item if isinstance(item, str) else "")
    }
    assert sections.keys() == {place for place, rule in enumerate(playbook.rules) if not rule.is_default}
    for place, (text, evidence, example) in list(sections.items())[::5]:  # the script has played them all
        table = rebuild(store, evidence.source).table
        own = table[
            table["choice"].isin([playbook.rules[place].then, f"rule-{place + 1}"]) & ~table["exception"]
        ]
        assert (own["low"] > 0).any() or "too little difference for this trial" in text, text
        exceptions = table[table["exception"]]["group"].nunique()
        assert (text.count("of the cases)"), "No exception was found" in text) == (
            exceptions,
            not exceptions,
        ), text
        assert example.source.chart == "experiment-example" and not rebuild(store, example.source).table.empty
    last = rebuild(store, items[-2].source).table.drop_duplicates("group").itertuples()
    signs = {row.group: "+" if row.low > 0 else "-" if row.high < 0 else "" for row in last}
    assert BEYOND_THE_CARD[game].items() <= signs.items()

    assert len(sources) <= PUBLIC.charts_in_a_guide
    assert workload.deals_of_work(store, sources) <= PUBLIC.deals_in_a_guide
    for source in sources:
        check_chart(source, store, PUBLIC)


def test_a_guide_builds_on_an_empty_database(store, tmp_path):
    assert trickbook("guide", "kruisjassen", "--out", tmp_path / "guide.html", "--lang", "ar").status == 0
    page = (tmp_path / "guide.html").read_text("utf-8")
    assert page.count("<figure") == 2 + 2 * page.count("<blockquote>") and 'class="tb-listing"' in page
    assert '<html lang="ar" dir="rtl">' in page and "استثناء" in page
    assert not list_sources(store)


def test_a_guide_prints_on_a5(store, tmp_path):
    (spec := tmp_path / "card.toml").write_text(
        'format = "trickbook-guide"\nversion = 1\n[[item]]\nchart = "strategy-card"'
    )
    assert trickbook("guide", spec, "--out", tmp_path / "card.pdf", "--paper", "A5").status == 0
    sheets = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", (tmp_path / "card.pdf").read_bytes())
    assert [round(float(side) / 72 * 25.4) for sheet in sheets for side in sheet] == [148, 210]
    assert trickbook("guide", spec, "--out", tmp_path / "other.pdf", "--paper", "a3").status == 2
