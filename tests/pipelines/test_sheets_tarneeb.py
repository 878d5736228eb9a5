"""Tarneeb's scores and running totals."""

from support.importing import read
from support.sheets import STANDARD, lines, match_lengths, only_deal, scores


def test_the_tail_of_a_ragged_column_is_not_another_match():
    rows, _ = read(lines("Us,Them|7,10|23,14|13,22|22,27|29,33|19,|11,"), STANDARD)
    assert len({row.match for row in rows}) == 1
    assert [sum(row.fields["score"][team] for row in rows) for team in (0, 1)] == [11, 33]


def test_running_totals_show_only_what_they_can():
    rows, _ = read("لنا,لهم\n0,0\n−10,5\n-,12\n-,-\n١٦,12\n16,40\n8-,47", STANDARD)
    facts = [
        row.problem or (row.fields.get("bid"), row.fields.get("tricks"), row.fields["passed"]) for row in rows
    ]
    assert facts[:4] == [(10, (8, 5), False), (None, (6, 7), False), (None, None, True), (13, (13, 0), False)]
    assert [bool(row.problem) for row in rows[4:]] == [True, True]
    failed = only_deal("Us,Them\n-2,2", "tarneeb")
    assert (failed["maker_team"], failed["made"], failed.get("bid"), failed.get("tricks")) == (
        0,
        False,
        None,
        None,
    )


def test_scores_by_deal_are_told_from_running_totals():
    assert scores("Us,Them\n8,0\n9,0\n5,-9\n0,7", STANDARD) == [(8, 0), (9, 0), (5, -9), (0, 7)]


def test_a_ragged_sheet_is_uncertain_only_if_it_has_several_readings():
    sure, _ = read("Us,Them\n8,-9\n13,", STANDARD)
    assert [(row.fields["score"], row.fields["uncertain"]) for row in sure] == [
        ((8, 0), False),
        ((5, -9), False),
    ]
    doubtful, _ = read("Us,Them\n8,9\n17,x", STANDARD)
    assert [row.problem != "" or row.fields["uncertain"] for row in doubtful] == [True] * 4
    assert [row.place.row for row in doubtful if row.problem] == [3]


def test_a_score_beside_the_tricks_is_checked():
    sheet = "Bidder,Bid,Tricks,Us,Them\nus,8,9,9,0\nthem,9,7,15,-9\npass,,,,"
    assert scores(sheet, STANDARD) == [(9, 0), (6, -9), None]
    assert "legal under `tarneeb-standard`" in scores(sheet, "tarneeb")[1]


def test_a_ragged_sheet_is_not_taken_for_scores_by_deal():
    deals = scores(lines("Us,Them|10,-7|18,1|10,"), STANDARD)
    assert (len(deals), *map(sum, zip(*deals, strict=True))) == (3, 10, 1)


def test_figures_that_fit_both_ways():
    sheet = lines("Us,Them|8,-|16,-")
    assert [each.id for each in read(sheet, STANDARD)[1].open_questions] == ["running"]
    assert scores(sheet, STANDARD, answers={"running": "running"}) == [(8, 0), (8, 0)]
    assert scores(sheet, STANDARD, answers={"running": "by-deal"}) == [(8, 0), (16, 0)]
    for total, second in ((16, 8), (24, 16)):
        found, findings = read(lines(f"Deal,Us,Them|1,8,-|2,16,-|Total,{total},0"), STANDARD)
        assert found[1].fields["score"] == (second, 0) and not findings.questions
    assert scores(sheet, STANDARD, mapping={"us": "score_a", "them": "score_b"}) == [(8, 0), (16, 0)]
    assert scores(lines("Us,Them|8,0|0,9|7,0"), STANDARD) == [(8, 0), (0, 9), (7, 0)]


def test_a_gap_starts_a_match_only_if_the_totals_start_again():
    assert match_lengths(lines("Us,Them|9,-|18,-||8,-|16,-"), STANDARD) == [2, 2]
    assert match_lengths(lines("Us,Them|16,-|32,-||-,7|-,23"), STANDARD) == [2, 2]
    assert "fits no deal" in scores(lines("Us,Them|9,-|18,-||8,-"), STANDARD)[2]


def test_an_overtrick_is_not_read_as_one_trick():
    assert "“+1” is not" in scores("Bidder,Bid,Tricks\nus,8,+1", STANDARD)[0]


def test_a_column_of_bids_for_each_team():
    deals = "|8,,9,4|7,9,5,8|pass,pass,,|0,7,6,7|8,8,9,4"
    for header in ("Bid us,Bid them,Tricks us,Tricks them", "طلب لنا,طلب لهم,اللمات لنا,اللمات لهم"):
        *read_well, tie = scores(lines(header + deals), STANDARD)
        assert read_well == [(9, 0), (5, -9), None, (0, 7)] and "8 / 8" in tie
    [conflict] = scores(lines("Bidder,Bid us,Bid them,Tricks|them,8,,9"), STANDARD)
    assert "not that of the makers" in conflict
