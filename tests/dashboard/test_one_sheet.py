"""What the analyses make of a paper score sheet: narrower questions, and one line for the rest."""

import numpy as np
import pytest

from support.importing import imported
from support.outside import reference_file
from support.pages import figures_of, labelled, opened, text_of
from support.runs import run_of
from trickbook.dashboard.charts.answers import answer, labelled_table
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.stats.baseline import BASELINE_DEALS, BASELINE_SEED

pytestmark = pytest.mark.slow


def played(rules, matches, bots="basic", seed=3, deals=10**6):
    found = play_matches(run_of(rules, bots, seed), range(1, matches + 1), deals)
    return found[found["passed"] == 0]


def bots_beside(found):
    rules, bots = found.statistic.basis.rules[0], found.statistic.baseline
    return played(rules, BASELINE_DEALS, bots, BASELINE_SEED, BASELINE_DEALS)


def of_makers(deals, field, side=0):
    return deals[field][np.arange(len(deals)), deals["maker_team"] ^ side].astype(int)


def on_paper(deals):
    """A nat row has N in place of the points, and all the roem on the other side."""
    lines = ["Nr;Wij;Roem;Zij;Roem"]
    for number, deal in enumerate(deals, 1):
        cells = [
            [points, score - points] for points, score in zip(deal["points"], deal["score"], strict=True)
        ]
        if not deal["made"]:
            cells = [["N", ""], [162, deal["roem_total"]]][:: -1 if deal["maker_team"] else 1]
        lines.append(";".join(map(str, [number, *cells[0], *cells[1]])))
    return "\n".join(lines)


def running_totals(deals):
    return "Us,Them\n" + "\n".join(f"{ours},{theirs}" for ours, theirs in deals["score"].cumsum(axis=0))


def shares(values, names):
    return [np.mean(values == name) for name in names]


def boom_figures(deals):
    made = deals[deals["made"] == 1]
    points, roem = ([of_makers(made, field, side) for side in (0, 1)] for field in ("points", "roem"))
    margin = points[0] + roem[0] - points[1] - roem[1]
    return {
        "roem-makers-and-defenders": [roem[0].mean(), roem[1].mean()],
        "roem-turned-the-result": [np.mean(points[0] <= points[1])],
        "margin-around-nat": shares(np.minimum((margin - 1) // 30, 5), range(6)),
    }


def test_booms_answer_about_made_contracts_beside_bots_that_are_narrowed_alike(store):
    deals = played("amsterdam", 3)
    deals = deals[deals["pit"] == 0]
    for match in range(1, 4):
        imported(store, on_paper(deals[deals["match_no"] == match]), "amsterdam")
    for name, figures in boom_figures(deals).items():
        found = answer(store, Request(name))
        assert found.title.startswith("When a contract is made") and found.request.chart != name
        assert set(labelled_table(found)["chart"]) == {found.request.chart}
        assert found.table["value"].tolist() == pytest.approx(figures)
        assert found.table["baseline"].tolist() == pytest.approx(boom_figures(bots_beside(found))[name])
        assert found.statistic.left_out == {"the contract failed": (deals["made"] == 0).sum()}


def test_a_boom_that_happens_to_have_no_nat_is_no_sample_of_all_deals(store):
    deals = played("amsterdam", 3)
    deals = deals[deals["pit"] == 0]
    made = deals[deals["made"] == 1]
    for sheet in (made[:16], made[16:32], deals[deals["made"] == 0][:2]):
        imported(store, on_paper(sheet), "amsterdam")
    assert answer(store, Request("roem-turned-the-result")).request.chart == "made-through-roem"


def test_a_sheet_that_shows_the_points_of_a_nat_keeps_the_whole_question(store):
    rows = "Nr;Gaat;Wij;Roem;Zij;Roem;Opmerking\n1;Wij;100;20;62;;\n2;Zij;70;50;92;;nat\n3;Zij;40;;122;20;"
    imported(store, rows, "amsterdam")
    imported(store, "Nr;Wij;Roem;Zij;Roem\n1;N;;162;20\n2;90;;72;", "amsterdam")
    found = answer(store, Request("roem-turned-the-result"))
    assert found.request.chart == "roem-turned-the-result" and found.table["total"].tolist() == [0, 1]


def test_without_the_calls_no_share_of_forced_contracts_is_claimed(store):
    deals = [{"dealer": 3, "maker": maker, "points": [100, 62], "trump": "H"} for maker in (0, 2)]
    imported(store, deals, "amsterdam")
    assert answer(store, Request("forced-against-free")).table.empty


@pytest.mark.parametrize("rules", ["tarneeb-standard", "tarneeb"])
def test_running_totals_answer_about_made_and_failed_contracts_apart(store, rules):
    deals = played(rules, 1, "basic:boldness=2", 12)
    imported(store, running_totals(deals), rules)
    assert answer(store, Request("make-rate-by-bid")).table.empty
    questions = {
        "tricks-against-bid": ("tricks", 1, lambda each: of_makers(each, "tricks")),
        "tricks-short": ("shortfall", 0, lambda each: np.minimum(each["bid"] - of_makers(each, "tricks"), 4)),
        "winning-bids": ("bid", 0, lambda each: each["bid"]),
    }
    if rules == "tarneeb":  # which scores the shortfall, and so hides the bid
        assert answer(store, Request(questions.popitem()[0])).table.empty
    for name, (column, made, values) in questions.items():
        found = answer(store, Request(name))
        cells = [int(str(cell).strip("+")) for cell in found.table[column]]
        for figure, each in (("value", deals), ("baseline", bots_beside(found))):
            expected = shares(values(each[each["made"] == made]), cells)
            assert found.table[figure].fillna(0).tolist() == pytest.approx(expected)
            assert sum(expected) == pytest.approx(1)


def test_a_pair_is_one_team_in_either_order(store):
    for players, nat in (
        (("Anna", "Bram", "Cor", "Daan"), "N;162"),
        (("Daan", "Cor", "Bram", "Anna"), "162;N"),
    ):
        imported(store, f"Nr;Wij;Zij\n1;{nat}", "amsterdam", players=players)
    table = answer(store, Request("nat-rate-by-player")).table
    assert table[["team", "deals", "total"]].to_numpy().tolist() == [["Anna & Cor", 2, 2]]


def test_one_boom_gets_answers_and_one_line_for_the_rest(store, small_charts):
    imported(store, reference_file("sheets/boom.csv").read_bytes(), "amsterdam")
    for name, cards, to_write in (
        ("bids", 3, "(also in a nat), the name of whoever took each contract, who dealt."),
        ("roem", 4, "next time: each team&#x27;s own points and roem (also in a nat)."),
        ("trump", 0, "next time: the trump suit."),
    ):
        page = opened(name)
        assert figures_of(page).count("tb-describes") == cards
        assert text_of(page).count(to_write) == 1 and "This chart needs" not in text_of(page)
    assert "under Amsterdam, but" in figures_of(opened("variants"))


def test_the_presets_play_the_same_cards_as_a_comparison_of_two(store):
    rules, few = Filters(rules="tarneeb target=41"), {"deals": "500"}
    table = answer(store, Request("variant-presets", rules, few)).table
    assert table["second_rules"].unique().tolist() == ["tarneeb", "tarneeb-standard", "tarneeb-strict"]
    pair = answer(store, Request("variant-differences", rules, few | {"against": "tarneeb-strict"})).table
    beside = table[table["second_rules"] == "tarneeb-strict"]
    assert beside["difference"].tolist() == pair["difference"].tolist()
    assert 0 < beside["real"].sum() <= pair["real"].sum()


def test_against_stays_when_an_option_of_the_first_rules_changes(store):
    page = opened("variants", view="compare", deals="5000")
    labelled(page.selectbox, "Rules").set_value("utrecht").run()
    assert labelled(page.selectbox, "Against").value == "amsterdam"
    labelled(page.selectbox, "Rules").set_value("rotterdam").run()
    labelled(page.selectbox, "Who calls first").set_value("dealer").run()
    assert labelled(page.selectbox, "Rules").value == "rotterdam opener=dealer"
    assert labelled(page.selectbox, "Against").value == "amsterdam"
