"""Agreement with deals that other programs played."""

from support.outside import reference_lines
from trickbook.engine.games.rules import Rules
from trickbook.engine.public import legal_cards, replay


def replayed(line):
    told = {key: line.get(key) for key in ("trump", "dealer", "maker", "bid", "hands")}
    return replay(Rules.of(line["rules"], **line.get("options", {})), line["plays"], **told)


def test_rotterdam_scores():
    lines = reference_lines("rotterdam-deals.jsonl")
    replays = [replayed(line) for line in lines]
    assert [list(each.score) for each in replays] == [line["score"] for line in lines]
    assert sum(not each.made for each in replays) == 500


def test_rotterdam_legal_cards():
    lines, answers = reference_lines("rotterdam-deals.jsonl"), reference_lines("rotterdam-legal.jsonl")
    for line, expected in zip(lines[:200], answers, strict=True):
        hands, found = [hand.split() for hand in line["hands"]], []
        for trick in replayed(line).tricks:
            for index, card in enumerate(trick.cards):
                hand = hands[(trick.leader + index) % 4]
                found.append(legal_cards("rotterdam", hand, trump=line["trump"], trick=trick.cards[:index]))
                hand.remove(card)
        assert list(map(set, found)) == [set(cards.split()) for cards in expected]


def test_tarneeb_tricks():
    lines = reference_lines("tarneeb-plays.jsonl")
    assert len(lines) == 150
    assert [list(replayed(line).tricks_won) for line in lines] == [line["tricks"] for line in lines]
