import json

import numpy as np
import pytest

from support.club import FOUR, add_matches, group_of
from support.outside import reference_file
from trickbook.engine.bots.settings import Lineup
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.players import match_list, results
from trickbook.pipelines.players.habits import HABITS, MOST_GAPS, gaps, habits, own_contracts
from trickbook.pipelines.players.sides import find_side
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats.tally import BIASED, LACKING, UNCERTAIN

MIXED = [FOUR, ("Bram", "Anna", "Daan", "Cor"), ("Cor", "Eva", "Bram", "Anna")] * 2
ANNAS_SEAT = np.repeat([seating.index("Anna") for seating in MIXED], 16)


def side_of(store, player="Anna", partner=""):
    return find_side(group_of(store, player=player), partner)


def own_and_theirs(pairs, seats=ANNAS_SEAT):
    return pairs[np.arange(len(pairs)), seats % 2], pairs[np.arange(len(pairs)), 1 - seats % 2]


@pytest.mark.slow
def test_habits_agree_with_a_plain_count_from_every_seat(store):
    deals = add_matches(store, MIXED)
    table = habits(side_of(store), list(HABITS)).table.set_index("measure")
    lead, roem = np.subtract(*own_and_theirs(deals["score"])), own_and_theirs(deals["roem"])
    own, defends = deals["maker"] == ANNAS_SEAT, deals["maker_team"] != ANNAS_SEAT % 2
    counted = {
        "lead": lead,
        "maker_lead": lead[own],
        "defence_lead": lead[defends],
        "takes": own,
        "team_takes": ~defends,
        "made": deals["made"][own],
        "failed": 1 - deals["made"][own],
        "defeats": 1 - deals["made"][defends],
        "roem_for": roem[0],
        "roem_against": roem[1],
    }
    for key, values in counted.items():
        assert (table["deals"][key], table["value"][key]) == (len(values), pytest.approx(values.mean())), key
    assert table["baseline"][["lead", "team_takes"]].tolist() == [0, 0.5]
    assert own_contracts(side_of(store), "trump").table["total"].tolist() == list(
        np.bincount(deals["trump"][own])
    )


@pytest.mark.slow
def test_a_pair_has_its_own_deals_and_meets_pairs(store):
    deals = add_matches(store, MIXED)
    together = np.tile(np.repeat([True, True, False], 16), 2)
    pair, lead = side_of(store, partner="Cor"), np.subtract(*own_and_theirs(deals["score"]))
    table = habits(pair, ["takes", "made"]).table
    assert table[["measure", "deals"]].values.tolist() == [
        ["made", (together & (deals["maker_team"] == ANNAS_SEAT % 2)).sum()]
    ]
    [met] = results.against_opponents(pair).table.to_dict("records")
    assert (met["opponent"], met["value"]) == ("Bram & Daan", pytest.approx(lead[together].mean()))
    assert met["won"] == (lead[together].reshape(4, 16).sum(axis=1) > 0).sum()
    partners = results.with_partners(side_of(store)).table
    assert dict(zip(partners["partner"], partners["deals"], strict=True)) == {"Cor": 64, "Eva": 32}
    assert results.running_lead(pair).table["value"].tolist() == list(lead[together].cumsum())
    with pytest.raises(UsageError, match="Perhaps: Cor"):
        side_of(store, partner="Kor")


def test_a_sheet_that_loses_the_roem_of_nat_rows_stays_out_of_roem(store):
    def as_a_boom(deals):
        deals["detail"], deals["maker"] = 0, UNKNOWN
        deals["roem"][deals["made"] == 0] = UNKNOWN

    sheet = add_matches(store, [FOUR] * 2, edit=as_a_boom)
    nat = (sheet["made"] == 0).sum()
    found = habits(side_of(store), ["roem_for"])
    assert found.table.empty and found.left_out == {LACKING: nat, BIASED: 32 - nat}
    table = habits(side_of(store), ["takes", "made"]).table
    assert table[["measure", "deals"]].values.tolist() == [["made", (sheet["maker_team"] == 0).sum()]]


def test_uncertain_deals_count_for_totals_only(store):
    def doubt_the_first_match(deals):
        deals["uncertain"][:16] = 1

    deals = add_matches(store, [FOUR] * 2, edit=doubt_the_first_match)
    side, total = side_of(store), np.cumsum(deals["score"][:, 0] - deals["score"][:, 1])
    assert results.running_lead(side).table["value"].tolist() == list(total[15:])
    found = results.with_partners(side)
    assert (found.deals, found.left_out) == (16, {UNCERTAIN: 16})
    assert found.table[["won", "drawn", "lost"]].to_numpy().sum() == 2


def test_figures_follow_the_data_and_an_unfinished_match_is_not_won(store):
    add_matches(store, [FOUR])
    assert habits(side_of(store, "Bram"), ["lead"]).deals == 16
    add_matches(store, [FOUR], edit=lambda deals: deals["ends_match"].fill(0))
    assert habits(side_of(store, "Bram"), ["lead"]).deals == 32
    [row] = results.with_partners(side_of(store, "Bram")).table.to_dict("records")
    assert (row["won"] + row["drawn"] + row["lost"], row["unfinished"]) == (1, 1)


@pytest.mark.slow
def test_gaps_are_found_where_they_are(store):
    add_matches(store, [FOUR] * 20 + [("Eva", "Fien", "Gijs", "Hein")], bots="basic,random")
    found = gaps(side_of(store, "Bram")).table
    assert len(found) == MOST_GAPS and {"maker_lead", "defence_lead"} & {*found["measure"]}
    assert found["gap"].tolist() == pytest.approx((found["value"] - found["opponents"]).tolist())
    assert gaps(side_of(store, "Anna")).table.empty and gaps(side_of(store, "Fien")).table.empty


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "bots"), [("rotterdam", "veteran:boldness=-4"), ("tarneeb-standard", "basic:boldness=4")]
)
def test_a_style_that_the_whole_table_shares_is_no_gap(store, rules, bots):
    tables = [tuple(f"{name} {table}" for name in FOUR) for table in range(6)]
    add_matches(store, [*tables] * 25, rules, bots)
    with store.read():
        blamed = [
            name for table in tables for name in table[:2] if not gaps(side_of(store, name)).table.empty
        ]
    assert len(blamed) <= 1


def test_matches_are_paged_with_peoples_first_and_agree_with_the_view(store):
    simulate(store, Run(Rules.of("rotterdam"), Lineup.of("basic"), 3), 16 * 24 + 5)
    add_matches(store, MIXED)
    group = group_of(store, pool=True)
    listed = match_list.list_matches(group) + match_list.list_matches(group, 1)
    with store.read() as connection:
        query = "SELECT match_id, deals, score_a, winner FROM matches ORDER BY played_on DESC NULLS LAST, match_id"
        assert [(m.match_id, m.deals, m.score_a, m.winner) for m in listed] == connection.execute(
            query
        ).fetchall()
    assert match_list.count_matches(group) == 31 and listed[-1].winner is None
    assert match_list.list_matches(group_of(store, played_by="basic"), 1) == listed[-5:]
    assert match_list.count_matches(group_of(store, player="Eva")) == 2
    for unknown in ("99", "-1", "x", "9" * 30):
        with pytest.raises(UsageError, match="There is no match"):
            match_list.find_match(store, unknown)


@pytest.mark.parametrize("name", ["paper-ragged.csv", "paper-totals.csv"])
def test_the_score_sheet_of_a_real_match_ends_on_its_totals(store, name):
    expected = json.loads(reference_file("sheets/expected.json").read_text())[name]
    import_file(store, reference_file(f"sheets/{name}"), Options(rules="tarneeb-standard target=61"))
    last = match_list.match_sheet(group_of(store)).table.iloc[-1]
    assert [last["deal_no"], last["total_a"], last["total_b"]] == [expected["deals"], *expected["score"]]
