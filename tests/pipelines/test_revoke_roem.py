"""What the other team is given after a revoke, whatever the log tells of the roem."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import plain_rules
from support.commands import trickbook
from support.duels import deals_of
from support.outside import reference_file
from support.runs import rows
from support.strategies import any_rules
from trickbook.engine.checking.replay import check_deals
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.readers.deal_scoring import DealResult, by_team, work_out

OWN = Rules.of("amsterdam revoke_roem=own")


@settings(max_examples=30)
@given(any_rules(("rotterdam",)), st.integers(0, 3))
def test_cards_and_figures_agree_with_the_plain_rules(rules, seat):
    deals, team = deals_of(rules, count=16), seat % 2
    deals["revoke"] = seat
    assert not check_deals(rules, deals)["wrong"].any()
    for deal in deals:
        roem = tuple(deal["roem"].tolist())
        score = by_team(team, 0, plain_rules.revoke_score(rules, (roem[1 - team], roem[team])))
        assert tuple(deal["score"]) == score == work_out(rules, DealResult(roem=roem, revoke_team=team)).score


def test_the_total_of_the_roem_does_not_tell_whose_it_was():
    with pytest.raises(IllegalError, match="too little"):
        work_out(OWN, DealResult(roem_total=60, revoke_team=0))
    assert work_out(OWN, DealResult(roem_total=60, revoke_team=0, score=(0, 182))).roem == (40, 20)
    assert work_out(OWN, DealResult(revoke_team=0, score=(0, 182))).roem_total is None


def test_a_score_that_fits_the_other_rule_says_so():
    with pytest.raises(IllegalError, match="legal under `amsterdam revoke_roem=own`"):
        work_out(Rules.of("amsterdam"), DealResult(roem=(40, 20), revoke_team=0, score=(0, 182)))


def test_a_sheet_and_its_export(store, tmp_path):
    sheet, log, other = (
        reference_file("doubt/revoke-own-roem.csv"),
        tmp_path / "log.csv",
        tmp_path / "2.duckdb",
    )
    assert trickbook("import", sheet, "--rules", "amsterdam", "--set", "revoke_roem=own").status == 0
    query = "SELECT count(*), sum(score_a), sum(score_b) FROM deals"
    assert rows(store, query) == [(6, 477, 655)]
    trickbook("export", "--out", log)
    trickbook("import", log, "--db", other)
    assert rows(store.at(other), query) == [(6, 477, 655)]
