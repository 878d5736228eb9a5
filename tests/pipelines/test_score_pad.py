from datetime import date

import pytest

from support.importing import imported
from support.runs import rows
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.club.score_pad import (
    Jotting,
    correct_deal,
    load_pad,
    recent_pads,
    relabel_pad,
    score_of,
    start_pad,
    strike_deal,
    write_deal,
)
from trickbook.pipelines.players.names import all_players
from trickbook.pipelines.store.sources import remove_source


def add(store, source, jotting):
    write_deal(store, source, load_pad(store, source).next_number, jotting)


@pytest.mark.parametrize(
    ("rules", "jotting", "score"),
    [
        ("rotterdam", Jotting(0, points=(70, None), roem=(50, 0)), (120, 92)),
        ("rotterdam", Jotting(0, points=(81, 81)), (0, 162)),
        ("rotterdam", Jotting(1, roem=(20, 20), event="nat"), (202, 0)),
        ("rotterdam", Jotting(1, roem=(0, 20), event="pit"), (0, 282)),
        ("rotterdam counter_pit=true", Jotting(1, event="tegenpit"), (262, 0)),
        ("rotterdam", Jotting(1, roem=(20, 0), event="defenders revoke"), (0, 182)),
        ("leiden", Jotting(0, bid=6, tricks=5, points=(120, 42)), (0, 162)),
        ("kruisjassen", Jotting(0, points=(None, 100)), (0, 1)),
        ("tarneeb-standard", Jotting(1, 3, 2, bid=10, tricks=8), (5, -10)),
        ("tarneeb", Jotting(event="passed"), (0, 0)),
    ],
)
def test_the_pad_does_the_sums_and_gives_back_what_was_entered(rules, jotting, score):
    deal = score_of(Rules.of(rules), jotting)
    assert deal.score == score
    assert score_of(Rules.of(rules), deal.jotting) == deal


@pytest.mark.parametrize("jotting", [Jotting(), Jotting(0), Jotting(0, points=(90, None), roem=(30, 0))])
def test_an_incomplete_or_impossible_deal_is_refused(jotting):
    with pytest.raises(TrickbookError):
        score_of(Rules.of("rotterdam"), jotting)


@pytest.mark.slow
def test_a_match_is_kept_corrected_and_taken_up_again(store):
    source = start_pad(store, Rules.of("tarneeb"), ["Rami", "Omar", "Lina", "Huda"], None)
    for tricks in (13, 7, 9):
        add(store, source, Jotting(0, bid=7, tricks=tricks))
    assert rows(store, "SELECT team_a, score_a, winner FROM matches") == [("Rami & Lina", 32, "a")]
    first, second, _ = load_pad(store, source).deals
    strike_deal(store, source, first)
    correct_deal(store, source, second, Jotting(1, bid=7, tricks=7))
    for stale in (
        lambda: write_deal(store, source, 2, Jotting(0, bid=7, tricks=9)),
        lambda: strike_deal(store, source, first),
        lambda: correct_deal(store, source, second, Jotting(0, bid=8, tricks=8)),
    ):
        with pytest.raises(TrickbookError, match="changed elsewhere"):
            stale()

    relabel_pad(store, source, ["Rami", "Omar", "Nour", "Huda"], date(2026, 5, 2))
    assert rows(store, "SELECT team_a, played_on FROM matches") == [("Rami & Nour", date(2026, 5, 2))]
    assert "Lina" not in all_players(store)
    pad = load_pad(store, source)
    assert [(deal.number, deal.score) for deal in pad.deals] == [(1, (0, 7)), (2, (9, 0))]
    assert not pad.is_finished and recent_pads(store) == [pad]
    assert remove_source(store, source) == 2 and recent_pads(store) == []


def test_undoing_an_import_keeps_what_was_written_on_the_pad_since(store):
    source = start_pad(store, Rules.of("tarneeb"), [None] * 4, None)
    add(store, source, Jotting(0, bid=7, tricks=8))
    named = imported(store, "Bidder,Bid,Tricks\nus,7,8", "tarneeb", players=list("ABCD"))
    add(store, source, Jotting(0, bid=7, tricks=9))
    remove_source(store, named.source_id)
    assert named.duplicates == 1 and load_pad(store, source).totals == (17, 0)
