"""The tables that charts export, against a count that shares no code with them."""

import re
from collections import Counter, defaultdict

import pytest

from support.databases import sample
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.catalogue import catalogue
from trickbook.dashboard.charts.chart import Request
from trickbook.data import FOLDER
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.importing import import_file
from trickbook.pipelines.review.deal_list import list_deals
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store

pytestmark = pytest.mark.xdist_group("numbers")
GAMES = ("klaverjassen", "tarneeb")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANKS = "23456789TJQKA"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    store = Store.at(tmp_path_factory.mktemp("numbers") / "samples.duckdb")
    for game in GAMES:
        import_file(store, FOLDER / "samples" / f"made-up-{game}.jsonl")
    return store


def band(value, width, first, last):
    low = min(max(first + (value - first) // width * width, first), last)
    if low == last or low == first != 0:
        name = f"{low}+" if low == last else f"≤{low + width - 1}"
    else:
        name = str(low) if width == 1 else f"{low}{'…' if low < 0 else '–'}{low + width - 1}"
    return name.replace("-", "−")


def roem_in(cards, trump):
    places = {(card[1], RANKS.index(card[0])) for card in cards}
    longest = max(
        n for n in (1, 3, 4) for suit, low in places if all((suit, low + i) in places for i in range(n))
    )
    return {
        "run_of_three": longest == 3,
        "run_of_four": longest == 4,
        "stuk": {f"K{trump}", f"Q{trump}"} <= set(cards),
        "four_of_a_kind": len({card[0] for card in cards}) == 1 and cards[0][0] in "JQKA",
    }


def facts_of(line, game):
    """Every dimension and measure of one line of a log, worked out from its cards."""
    dutch, trump, maker, team = game == "klaverjassen", line["trump"], line["maker"], line["maker"] % 2
    hands, plays = [hand.split() for hand in line["hands"]], line["plays"].split()
    seat_of = {card: seat for seat, hand in enumerate(hands) for card in hand}
    trumps = [[card[0] for card in hand if card[1] == trump] for hand in hands]
    plain, high = ("789JQKTA", "78QKTA9J") if dutch else (RANKS, RANKS)

    def power(card, led):
        return (
            100 + high.index(card[0]) if card[1] == trump else plain.index(card[0]) if card[1] == led else -1
        )

    def points(card):
        return (
            {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2} | ({"J": 20, "9": 14} if card[1] == trump else {})
        ).get(card[0], 0)

    tricks = [plays[at : at + 4] for at in range(0, len(plays), 4)]
    ours = [seat_of[max(cards, key=lambda card: power(card, cards[0][1]))] % 2 == team for cards in tricks]
    taken, place, lead = sum(ours), (maker - line["dealer"] - 1) % 4, plays[0]
    most_trumps, longest = (5 if dutch else 8), max(len(trumps[(maker + step) % 4]) for step in (1, 3))
    facts = {
        "share": 1,
        "player": line["players"][maker],
        "team": " & ".join(sorted(line["players"][team::2])),
        "trump": SUITS[trump],
        "seat": ("forehand", "second seat", "third seat", "dealer")[place],
        "trump_length": band(len(trumps[maker]), 1, 0, most_trumps),
        "partner_trumps": band(len(trumps[maker ^ 2]), 1, 0, 4 if dutch else 5),
        "longest_defence": band(longest, 1, 0, most_trumps),
        "side_aces": sum(card[0] == "A" and card[1] != trump for card in hands[maker]),
        "leader": {0: "the maker", 2: "the maker's partner"}.get(seat_of[lead] ^ maker, "a defender"),
        "lead": ("lower trump", "top trump")[lead[0] == high[-1]]
        if lead[1] == trump
        else ("other side card", "side ace")[lead[0] == "A"],
        "net_score": line["score"][team] - line["score"][1 - team],
        "tricks": taken,
        "maker_tricks": taken,
    }
    if dutch:
        won = (
            sum(points(card) for cards, mine in zip(tricks, ours, strict=True) if mine for card in cards)
            + 10 * ours[-1]
        )
        margin = 2 * won - 162 + line["roem"][team] - line["roem"][1 - team]
        made, kinds = margin > 0, [roem_in(cards, trump) for cards in tricks]
        honours = ("J" in trumps[maker]) * 2 + ("9" in trumps[maker])
        facts |= {kind: sum(each[kind] for each in kinds) for kind in kinds[0]}
        facts |= {str(number): any(each.values()) for number, each in enumerate(kinds, 1)}
        facts |= {
            "strength": band(sum(map(points, hands[maker])), 10, 20, 70),
            "honours": ("no jack or nine", "just the nine", "just the jack", "jack and nine")[honours],
            "forced": ("taken freely", "forced")[line["calls"][:4] == ["pass"] * 4],
            "margin": band(margin, 30, -89, 151),
            "roem": str(sum(line["roem"])) if sum(line["roem"]) < 120 else "120+",
            "maker_roem": line["roem"][team],
            "defender_roem": line["roem"][1 - team],
            "saved_by_roem": made and won <= 81,
            "sunk_by_roem": not made and won > 81,
        }
    else:
        made, honours = taken >= line["bid"], len(set(trumps[maker]) & set("AKQ"))
        strength = sum(max(RANKS.index(card[0]) - 8, 0) for card in hands[maker]) + 2 * max(
            len(trumps[maker]) - 4, 0
        )
        facts |= {
            "bid": line["bid"],
            "shortfall": band(line["bid"] - taken, 1, 0, 4),
            "spare_tricks": taken >= line["bid"] + 2,
            "strength": band(strength, 3, 9, 24),
            "honours": f"{('none', 'one', 'two', 'all')[honours]} of AKQ",
        }
    results = ("tegenpit", "nat", "made", "pit") if dutch else ("no trick at all", "failed", "made", "kaboot")
    facts["result"] = results[0 if not taken else 3 if all(ours) else 1 + made]
    return facts | {"made": made, "failed": not made, "pit": all(ours), "counter_pit": not taken}


COUNTED = [
    (name, game)
    for name, chart in catalogue().items()
    if chart.tallies and chart.scope == "group"
    for game in GAMES
    if any(rules.name == sample(game)[0]["rules"] for rules in chart.presets)
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "game"), COUNTED)
def test_a_charts_table_is_what_the_log_says(samples, name, game):
    *_, tally = (
        each for each in catalogue()[name].tallies if each.applies(Rules.of(sample(game)[0]["rules"]))
    )
    cells = defaultdict(list)
    for line in sample(game):
        if not line.get("passed") and (facts := facts_of(line, game)).get(tally.among, True):
            cells[tuple(facts[each.key] for each in tally.by)].append(facts)
    table = answer(samples, Request(name, Filters(game))).table
    only_bots = (table["measure"] == "share") & (table["total"] == 0)
    assert len(table[~only_bots]) == len(cells) * len(tally.measures)
    for row in table.to_dict("records"):
        key = tuple(row[each.key] for each in tally.by)
        total, deals = sum(facts[row["measure"]] for facts in cells[key]), len(cells[key])
        if row["measure"] == "share":
            deals = sum(len(members) for other, members in cells.items() if other[:-1] == key[:-1])
        value = (
            total
            / deals
            * (100 if name in ("roem-by-type", "roem-against-chance") else 1)
            / row.get("chance", 1)
        )
        assert (row["deals"], row["total"], row["value"]) == pytest.approx((deals, total, value)), row
        assert deals == 1 or row["low"] <= row["value"] <= row["high"]


def test_the_players_tables_are_what_the_log_says(samples):
    leads, partners, matches = [], defaultdict(list), defaultdict(Counter)
    for line in sample("klaverjassen"):
        matches[line["match"]].update(dict(zip("ab", line["score"], strict=True)))
        if "Eva" in line["players"]:
            seat = line["players"].index("Eva")
            leads.append(line["score"][seat % 2] - line["score"][1 - seat % 2])
            partners[line["players"][seat ^ 2]].append(leads[-1])

    def table(name):
        return answer(samples, Request(name, Filters("klaverjassen", player="Eva"))).table

    assert tuple(table("player-results").iloc[-1][["played", "value"]]) == (len(leads), sum(leads))
    assert table("player-scores").iloc[0]["value"] == pytest.approx(sum(leads) / len(leads))
    means = {name: sum(each) / len(each) for name, each in partners.items()}
    assert table("player-partners").set_index("partner")["value"].to_dict() == pytest.approx(means)
    last = answer(samples, Request("match-score", Filters("klaverjassen"))).table.iloc[-1]
    assert (last["total_a"], last["total_b"]) == tuple(list(matches.values())[-1].values())


def test_a_share_with_a_split_says_what_it_is_a_share_of(samples):
    facts = [facts_of(line, "klaverjassen") for line in sample("klaverjassen")]
    [(seat, deals)] = Counter(each["seat"] for each in facts).most_common(1)
    made = sum(each["seat"] == seat and each["result"] == "made" for each in facts)
    options = {"measure": "share", "by": "seat", "split": "result"}
    assert answer(samples, Request("explore", Filters("klaverjassen"), options)).sentence.endswith(
        f"largest group is: {seat}. Most common within it: made, with {made / deals:.0%} of the group's deals."
    )


def explored(store, game, **options):
    return answer(store, Request("explore", Filters(game), options))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("only", "value"),
    [("bid=8", 8), ("strength=12-14", "12–14"), ("strength=<=11", "≤11"), ("seat = Dealer", "dealer")],
)
def test_explore_narrows_to_a_value(samples, only, value):
    played = [facts_of(line, "tarneeb") for line in sample("tarneeb") if not line.get("passed")]
    chosen = [each for each in played if each[only.partition("=")[0].strip()] == value]
    made = explored(samples, "tarneeb", measure="made", by="trump", only=only)
    assert made.table.set_index("trump")["total"].to_dict() == Counter(
        each["trump"] for each in chosen if each["made"]
    )
    shares = explored(samples, "tarneeb", measure="share", by="trump", only=only)
    assert shares.table["value"].sum() == pytest.approx(1)
    for found in (made, shares):
        assert f" {len(chosen)} deals" in found.footer and "Only" in found.title
        assert f"{len(played) - len(chosen)} (outside the conditions)" in found.footer


def test_explore_and_its_deals_keep_to_several_conditions_and_the_match_score(samples):
    totals, chosen = defaultdict(lambda: [0, 0]), []
    for line in sample("tarneeb"):
        before, team = totals[line["match"]], line["maker"] % 2
        if 0 < before[1 - team] - before[team] < 20 and line["bid"] in (7, 9) and before[team] < 0:
            chosen.append(line)
        before[:] = (sum(each) for each in zip(before, line["score"], strict=True))
    only = "match_lead=1-9 behind, match_lead=10-19 Behind; bid=7 bid=9 maker_total=<=-1"
    found = explored(samples, "tarneeb", measure="share", by="trump", only=only)
    assert len(chosen) > 3 and found.statistic.deals == len(chosen)
    assert found.table.set_index("trump")["total"].to_dict() == Counter(
        SUITS[each["trump"]] for each in chosen
    )
    assert set(found.table["bid"]) == {"7 / 9"} and "Tricks bid: 7 / 9" in found.title
    listed = [list_deals(samples, found.request.filters, "all", page, only)[0] for page in range(3)]
    assert [(deal.bid, [deal.score_a, deal.score_b]) for page in listed for deal in page] == [
        (line["bid"], line["score"]) for line in chosen
    ]
    assert "No deal meets all" in explored(samples, "tarneeb", only="bid=8 tricks=9 result=failed").sentence


def test_explore_says_what_it_can_be_narrowed_to(samples):
    found = explored(samples, "tarneeb", only="trump=swords")
    assert (
        found.title and found.table.empty and "They have: clubs, diamonds, hearts, spades." in found.sentence
    )
    for only in ("bid", "colour=red", "bid=8 colour=red", "bid>=8"):
        with pytest.raises(UsageError, match="The dimensions are: bid, "):
            explored(samples, "tarneeb", only=only)


def test_where_there_are_bids_a_holding_is_judged_by_its_tricks(samples):
    for game, measure in (("tarneeb", "Makers' tricks"), ("klaverjassen", "Contracts made")):
        found = answer(samples, Request("outcome-by-trump-holding", Filters(game)))
        assert found.figure().layout.xaxis.title.text.startswith(measure)


def test_a_grid_has_one_figure_a_cell_and_brackets_the_unsure(samples):
    found = answer(samples, Request("outcome-by-trump-holding", Filters("klaverjassen")))
    cells = [text for trace in found.figure().data for row in trace.text for text in row if text]
    made = found.table[found.table["measure"] == "made"]
    assert len(cells) == len(made) and all(re.fullmatch(r"\(?[\d.]+%\)?", text) for text in cells)
    assert 0 < sum(text.startswith("(") for text in cells) == (made["deals"] < 30).sum()


def test_the_sentence_on_how_contracts_end_gives_the_figures_of_its_bars(samples):
    found = answer(samples, Request("contract-results", Filters("klaverjassen")))
    [bars] = [trace.text for trace in found.figure().data if trace.type == "scatter" and trace.mode == "text"]
    told = re.findall(r"in ([\d.]+%) of the deals", found.sentence)
    assert told and set(told) <= set(bars)


def test_play_or_pass_exports_the_word_that_it_shows(store):
    found = answer(store, Request("play-or-pass", Filters(rules="rotterdam"), {"deals": "1500"}))
    cells = [text for trace in found.figure().data for row in trace.text for text in row if text]
    assert Counter(text.split("<br>")[0] for text in cells) == Counter(found.table["call"])
    assert {"close", "?", "play"} <= set(found.table["call"])
