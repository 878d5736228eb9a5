"""Every chart and every page, on databases that hold only one kind of thing."""

import re
import shutil
from dataclasses import replace

import pytest

from support.databases import NAMES, SHAPES, holding_only, sample
from support.pages import figures_of, opened, text_of
from support.runs import one, rows
from trickbook.dashboard.charts.answers import answer, labelled_table
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.picture import picture
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.dashboard.widgets.pages import PAGES
from trickbook.pipelines.selection import Filters

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_charts")]

BOOM = "klaverjassen-score-sheet-named"
# A page takes half a second, so the games share out the kinds of data. The charts are tried in every game.
ONE_OF_EACH_KIND = [
    *(
        "nothing",
        "unused-pad",
        "tarneeb-bots",
        BOOM,
        "klaverjassen-result-sheet",
        "tarneeb-ragged-sheet-named",
    ),
    *("kruisjassen-pad-named", "klaverjassen-one-deal-named", "tarneeb-passed-deal"),
]
WHATEVER_IS_STORED = ("advisor", "lab", "simulate", "notebook", "guide", "play", "enter")
UNFILLED = r"\b(nan|inf|None(?! of))\b|[{}]"
# A zero with a sign, a plural after 1, a negative lead, an axis's sign in a sentence, and digits that do not matter.
AWKWARD = (
    r"[+−]0(?![.,]\d*[1-9])|(?<![\d.,–])1 (\w+ )?(deals|points|tricks|trumps|aces|contracts)"
    r"|lead[^.]* −|≤|\d\+ |\d\d\.\d\d|\.0+\b(?!%)"
)


@pytest.fixture(scope="module")
def folder(shared_folder):
    (folder := shared_folder / "sparse").mkdir(exist_ok=True)
    return folder


def shown(shape, folder, store):
    """Make a copy of that database the one that pages show."""
    shutil.copy(holding_only(shape, folder).path, store.path)


@pytest.mark.parametrize(
    "shape", [each for each in SHAPES if f"{each}-named" not in SHAPES or "score-sheet" in each]
)
def test_every_chart_has_figures_or_a_cause(shape, folder):
    store = holding_only(shape, folder)
    with store.read():
        stored = one(store, "SELECT count(*) FROM deals")
        assert bool(stored) == (shape not in ("nothing", "unused-pad"))
        for name in (name for name, chart in catalogue().items() if chart.scope != "rules"):
            found = answer(store, Request(name))
            drawn, lines = picture(found), table_as_csv(labelled_table(found)).splitlines()
            assert drawn.caption and not re.search(UNFILLED, " ".join(drawn[:3])), name
            assert not re.search(AWKWARD, found.sentence), (name, found.sentence)
            assert len(lines) == 1 + len(found.table), name
            if shape.endswith("-named"):
                assert "name no players" not in found.sentence and "names" not in found.sentence, name
            if found.statistic:
                accounted = found.statistic.deals + sum(found.statistic.left_out.values())
                assert accounted == stored if found.chart.tallies else accounted <= stored, name


@pytest.mark.parametrize(
    ("shape", "chart", "filters", "cause", "left_out"),
    [
        ("nothing", "roem-by-type", {}, "There are no deals yet", ""),
        ("klaverjassen-bots", "make-rate-by-bid", {}, "only for these rules: Leiden, Tarneeb", ""),
        ("klaverjassen-bots", "club-ratings", {}, "about people's games", ""),
        ("klaverjassen-bots", "roem-by-type", {"rules": "leiden"}, "No deals pass these filters", ""),
        ("klaverjassen-bots", "luck-or-skill", {}, "Review some", "200 (not reviewed)"),
        (BOOM, "luck-or-skill", {}, "cannot be reviewed", "16 (the log does not have every card)"),
        (BOOM, "roem-against-chance", {}, "every card that was played", "16 (the log lacks"),
        (BOOM, "player-roem", {}, "the roem that each team won. Only some", "14 (the log has it for some"),
        (BOOM, "player-trumps", {}, "the trump suit. Import a log that has this.", "(the log lacks"),
        (BOOM, "player-gaps", {}, "too few deals", ""),
        ("klaverjassen-score-sheet", "player-gaps", {}, "name no players", ""),
        ("klaverjassen-result-sheet-named", "nat-rate-by-seat", {}, "who dealt", "16 (the log lacks"),
        ("tarneeb-score-sheet", "make-rate-by-bid", {}, "the bid of every deal", "6 (the log lacks"),
        ("tarneeb-ragged-sheet", "variant-summary", {}, "more than one way", "6 (the sheet can be read"),
        ("tarneeb-passed-deal", "contract-results", {}, "was played out", "1 (everyone passed)"),
        ("tarneeb-one-deal-named", "winning-bids", {"player": NAMES[0]}, "took none of these contracts", ""),
        ("tarneeb-one-deal", "match-score", {}, "no such match", ""),
    ],
)
def test_an_empty_chart_gives_its_true_cause(folder, shape, chart, filters, cause, left_out):
    found = answer(holding_only(shape, folder), Request(chart, Filters(**filters)))
    assert found.table.empty and cause in found.sentence
    assert left_out in found.footer if left_out else "left out" not in found.footer


def test_one_boom_is_told_as_it_happened(folder):
    nat = sum(0 in deal["score"] for deal in sample("klaverjassen")[:16])
    found = answer(holding_only(BOOM, folder), Request("contract-results"))
    assert found.sentence == f"The contract fails in {nat} of 16 deals. Too few deals to generalise."


def test_the_overview_tells_of_one_boom(folder, store):
    shown(BOOM, folder, store)
    assert figures_of(opened("overview")).count("The contract fails in") == 1


@pytest.mark.parametrize("shape", ONE_OF_EACH_KIND)
def test_every_page_opens(shape, folder, store, monkeypatch):
    monkeypatch.setattr("trickbook.dashboard.views.lab.verdicts._ABANDONED", 0)  # nobody stays for the checks
    shown(shape, folder, store)
    visits = [(name, {}) for name in PAGES if shape in ("nothing", BOOM) or name not in WHATEVER_IS_STORED]
    for deal, match, player in rows(store, "SELECT deal_id, match_id, player_0 FROM deals LIMIT 1"):
        visits += [("review", {"deal": str(deal)})]
        visits += [("matches", {"match": str(match)})] * bool(match)
        visits += [("players", {"player": player})] * bool(player)
    for name, parameters in visits:
        text = text_of(opened(name, **parameters))
        assert (
            'tb-intro">' in text and "tb-notice tb-error" not in text and "a fault in Trickbook" not in text
        ), (name, parameters)


def broken(*arguments):
    raise ZeroDivisionError("on purpose")


@pytest.mark.parametrize("part", ["query", "figure", "finding"])
@pytest.mark.parametrize(
    ("page", "other"), [("roem", "Who gets the roem?"), ("overview", "How do the variants")]
)
def test_a_fault_in_one_chart_stays_in_its_card(page, other, part, folder, store, monkeypatch, caplog):
    shown("klaverjassen-bots", folder, store)
    monkeypatch.setitem(catalogue(), "roem-by-type", replace(catalogue()["roem-by-type"], **{part: broken}))
    drawn = opened(page)
    assert other in figures_of(drawn) and "ZeroDivisionError: on purpose" in caplog.text
    assert "a fault in Trickbook" in text_of(drawn) and "on purpose" not in text_of(drawn)
