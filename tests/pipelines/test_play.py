"""Matches against the bots."""

import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.card_table import Person
from support.runs import one, rows, run_of
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.engine.core.cards import cards_in
from trickbook.engine.errors import IllegalError, TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import play_matches
from trickbook.pipelines.export import FORMATS, export_deals
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.play.debrief import broken_rule, debrief
from trickbook.pipelines.play.open_deal import OpenDeal
from trickbook.pipelines.play.progress import waiting_deals
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.watching import deciding_rule
from trickbook.pipelines.players.names import all_players
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.simulate import simulate
from trickbook.pipelines.stats.groups import find_groups
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import undo_source


@pytest.fixture(autouse=True)
def known_cards(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(3).getrandbits)


def first_move(deal):
    return deal.after(deal.state.legal_moves[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "amsterdam trump_source=drawn after_passes=draw deals=5",
        "leiden target=500",
        "kruisjassen target=2",
        "tarneeb-strict",
    ],
)
def test_a_whole_match_is_dealt_as_a_simulation_is_and_stored_legal(rules, store, tmp_path):
    person = Person(store, rules)
    with store.write():
        while not person.match().is_finished:
            list(person.play_deals(1))
    match = person.match()
    first = play_matches(run_of(rules, seed=match.seed), range(1, 2), 2)
    stored = rows(
        store, "SELECT [hands_0, hands_1, hands_2, hands_3], dealer FROM deal_rows ORDER BY deal_no"
    )
    assert stored[:2] == list(zip(first["hands"].tolist(), first["dealer"].tolist(), strict=True))
    assert rows(store, "SELECT origin, finished, score_a, score_b FROM matches") == [
        ("played", True, *match.totals)
    ]
    person.do(OpenDeal.next_deal)
    assert person.deal.number == len(stored)

    export_deals(store, tmp_path / "out.jsonl")
    report = import_file(Store.at(tmp_path / "other.duckdb"), tmp_path / "out.jsonl")
    assert (report.imported, report.rejected) == (len(stored), [])


def test_a_deal_resumes_where_it_was_and_else_from_its_start(store):
    person = Person(store, "tarneeb")
    start = person.deal
    for _ in range(3):
        person.do(first_move)
    assert len(person.deal.own_moves) == 3
    [file] = store.path.parent.glob("*.play/*.json")
    for damage in ('{"number": 9, "moves": []}', '{"number": 1, "moves": [63, 63]}', "[1]", "\0"):
        file.write_text(damage)
        assert person.deal == start
    person.finish()
    shutil.rmtree(file.parent)
    assert person.deal.number == 2
    undo_source(store, person.source_id)
    with pytest.raises(TrickbookError, match="no match"):
        person.match()


@pytest.mark.slow
def test_an_illegal_card_changes_nothing_and_its_rule_is_named(store):
    person, rules = Person(store, "rotterdam", "basic"), set()
    for end in person.play_deals(6, like="random"):
        for state in (end.states[index] for index in end.own_moves):
            for card in cards_in(state.held(0)):
                assert bool(state.rule_against(card)) != (state.is_playing and card in state.legal_moves)
                rules.add(" ".join(state.rule_against(card).split()[:3]))
    assert {"You must follow", "You cannot follow", "The calls come"} <= rules
    person.do(OpenDeal.next_deal)
    before = person.deal
    with pytest.raises(IllegalError):
        person.do(lambda deal: deal.after(cards_in(deal.state.hands[1])[0]))
    assert person.deal == before


def test_tabs_that_finish_a_deal_at_once_store_it_once(store):
    person = Person(store, "kruisjassen")
    while len(person.deal.own_moves) < 7:
        person.do(first_move)
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(person.do, [lambda deal: deal if deal.state.is_over else first_move(deal)] * 4))
    assert one(store, "SELECT count(*) FROM deals") == 1


@pytest.mark.slow
def test_help_is_marked_kept_in_exports_and_left_out_of_the_score(store, tmp_path):
    person = Person(store, "rotterdam", name="Anna")
    start = person.deal
    person.do(first_move)
    person.do(OpenDeal.taken_back)
    assert person.deal.moves == start.moves
    person.finish()
    person.do(OpenDeal.next_deal)
    person.do(OpenDeal.with_hint)
    person.finish()
    [unaided] = person.play_deals(1)
    totals = person.match().totals
    person.do(OpenDeal.again)
    person.finish(like="random")
    assert person.match().totals == totals
    marks = "SELECT deal_no, helped, origin, bots FROM deals ORDER BY deal_no"
    expected = [(number, number != 3, "played", "against-veteran") for number in (1, 2, 3, None)]
    assert rows(store, marks) == expected

    [group] = find_groups(store, Filters())
    assert waiting_deals(group) == [unaided.deal_id]
    for (deal_id,) in rows(store, "SELECT deal_id FROM deals"):
        debrief(store, deal_id)
    found = answer(store, Request("against-the-bots"))
    assert (
        found.statistic.deals == 1
        and "3 (with a hint" in found.footer
        and "Anna ends a deal" in found.sentence
    )
    for ending in FORMATS:
        export_deals(store, tmp_path / f"out{ending}")
        import_file(other := Store.at(tmp_path / f"{ending}.duckdb"), tmp_path / f"out{ending}")
        assert rows(other, marks) == expected
        assert import_file(store, tmp_path / f"out{ending}").imported == 0


@pytest.mark.slow
def test_games_against_bots_mix_with_nothing(store):
    simulate(store, run_of("rotterdam deals=2", "veteran"), 4)
    list(Person(store, "rotterdam deals=2", name="Anna").play_deals(2))
    for filters in (Filters(), Filters(pool=True)):
        groups = find_groups(store, filters)
        assert [(group.played_by, group.deals) for group in groups] == [
            (("veteran",), 4),
            (("against-veteran",), 2),
        ]
        assert [find_groups(store, group.own_filters)[0].deals for group in groups] == [4, 2]
    assert not find_groups(store, Filters(played_by="people"), with_results=True) and not all_players(store)
    assert rows(store, "FROM players") == rows(store, "FROM results") == []
    assert rows(store, "SELECT count(*) FROM deals WHERE origin = 'simulated' OR bots = 'veteran'") == [(4,)]
    told = answer(store, Request("contract-results", Filters(played_by="against-veteran"))).footer
    assert "A person against veteran" in told and "simulated" not in told


@pytest.mark.slow
def test_who_plays_as_the_bot_does_scores_the_same(store):
    for rules in ("rotterdam", "kruisjassen", "tarneeb"):
        for deal in Person(store, rules).play_deals(3):
            found = debrief(store, deal.deal_id, deal.states[0] if rules == "kruisjassen" else None)
            assert found.bots.plays == deal.state.plays
            assert (found.overall, *found.gains.values(), found.worst) == (0, 0, 0, 0, None)


@pytest.mark.slow
def test_who_plays_at_random_is_told_where_the_points_go(store, monkeypatch):
    monkeypatch.setattr("trickbook.pipelines.play.debrief._EFFORT", 0.04)
    deals = Person(store, "rotterdam deals=30 trump_source=drawn may_pass=false").play_deals(
        30, like="random"
    )
    with store.write():
        found = [debrief(store, deal.deal_id) for deal in deals]
    assert sum(each.worst is not None for each in found) > 15
    assert sum(each.broken_rule is not None for each in found) > 5
    chart = answer(store, Request("against-the-bots"))
    values = chart.table.set_index("measure")["value"]
    assert values["overall"] == pytest.approx(sum(each.overall for each in found) / 30)
    assert values["calls"] == 0 and values["later"] < -10
    assert "Most points go in the later play" in chart.sentence
    assert chart.figure().data


@pytest.mark.slow
def test_a_rule_of_the_card_is_named_only_for_a_move_against_it(store):
    playbook, named = shipped_card(Rules.of("tarneeb")).playbook, 0
    for state in Person(store, "tarneeb").finish(like="random").states[:-1]:
        place, advised = deciding_rule(playbook, state)
        assert broken_rule(state, advised) is None
        if state.is_playing and state.turn == 0:
            found = [broken_rule(state, move) for move in state.legal_moves[-2:]]
            assert {each and (each.place, each.move) for each in found} <= {None, (place, advised)}
            named += any(found)
    assert named


def test_matches_left_in_their_first_deal_do_not_pile_up(store):
    played = Person(store, "kruisjassen")
    played.finish()
    for _ in range(10):
        Person(store, "kruisjassen")
    assert one(store, "SELECT count(*) FROM sources") == 9 and played.match().deals
