"""A playbook as a file and as a bot."""

import json
import random
import tomllib
from collections import Counter
from dataclasses import replace

import pytest

import trickbook
from support import plain_playbook
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.guide.pins import rebuild, source_of, warning
from trickbook.dashboard.guide.spec import GUIDE, GuideChart
from trickbook.engine.bots.settings import Bot, Lineup
from trickbook.engine.core.calls import call_text
from trickbook.engine.core.cards import SUITS, card_text
from trickbook.engine.errors import TrickbookError, UnreadableError, UsageError
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches
from trickbook.engine.state import State
from trickbook.pipelines.documents import Document
from trickbook.pipelines.play.matches import load_match, start_match
from trickbook.pipelines.play.open_deal import bots_move
from trickbook.pipelines.playbooks.naming import find_bots, find_playbook, save_playbook, written_out
from trickbook.pipelines.playbooks.watching import deciding_rule
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents
from trickbook.pipelines.strategy.question import ask
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import (
    PLAYBOOK,
    count_words,
    from_document,
    read_playbook,
    read_rule,
    read_table,
    words_of,
)
from trickbook.pipelines.words.vocabulary import choices_for

TWELVE = """
format = "trickbook-playbook"
version = 1
title = "Count to twelve"
game = "klaverjassen"

[count]
trumps = 2
side_aces = 1
"holds=trump-jack" = 6

[[rule]]
when = "decision=call count>=12"
then = "play"

[[rule]]
when = "decision=call"
then = "pass"

[[rule]]
when = "decision=lead role=maker holds=top-trump trumps_out>=1"
then = "highest-trump"
"""
FORMS = ["rotterdam", "amsterdam trump_source=drawn", "leiden", "kruisjassen", "tarneeb all_pass=dealer_bids"]


def twelve(old="", new=""):
    return read_playbook(TWELVE.replace(old, new).encode(), "twelve.toml")


def played(rules, bot, deals):
    return play_matches(Run(rules, Lineup(bot, bot), 3), range(1, 30), deals)


@pytest.mark.parametrize("base", ["veteran", "basic:boldness=2", "random"])
@pytest.mark.parametrize("rules", list(map(Rules.of, FORMS)), ids=str)
def test_without_rules_it_plays_exactly_as_its_base(rules, base):
    empty = read_table({"game": rules.game, "base": base, "count": {"trumps": -1}})
    assert played(rules, empty.bot, 100).tobytes() == played(rules, Bot.of(base), 100).tobytes()
    if base != "random":  # which has a loop of its own, with other dice
        idle = replace(
            empty, rules=(read_rule(rules.game, "trumps>=14", "lowest"), read_rule(rules.game, "", "bot"))
        )
        assert played(rules, idle.bot, 100).tobytes() == played(rules, Bot.of(base), 100).tobytes()


def random_table(dice, rules):
    """From all the words of the game."""

    def condition(features):
        feature = dice.choice(list(features.values()))
        if not feature.values:
            numbers = feature.span(rules)[:6] or [1]
            return f"{feature.name}{dice.choice(['=', '!=', '>=', '<=', '>=', '<='])}{dice.choice(numbers)}"
        words = dice.sample(list(feature.values), dice.choice([1, 1, 2]))
        return f"{feature.name}{dice.choice(['=', '=', '!='])}{','.join(words)}"

    words = words_of(rules.game)
    choices = [name for name in words.choices if name in choices_for(rules)]
    count = {"trumps": dice.randint(-1, 3), "side_aces": dice.randint(0, 2), "trick": dice.randint(0, 1)}
    return {
        "game": rules.game,
        "base": "basic",
        "count": count | {condition(count_words(rules.game).features): dice.randint(-3, 6) for _ in range(3)},
        "rule": [
            {
                "when": " ".join(condition(words.features) for _ in range(dice.choice([0, 1, 1, 2, 3]))),
                "then": dice.choice(choices),
            }
            for _ in range(dice.randint(6, 20))
        ],
    }


@pytest.mark.parametrize("rules", list(map(Rules.of, FORMS)), ids=str)
def test_a_plain_restatement_agrees_on_random_playbooks(rules):
    """The restatement sees one hand alone, and `State.after` refuses an illegal move."""
    dice, decided = random.Random(rules.name), Counter()
    for _ in range(8):
        playbook = read_table(table := random_table(dice, rules))
        deals = play_matches(Run(rules, Lineup(playbook.bot, playbook.bot), 3), range(1, 2), 2)
        for before, deal in enumerate(deals):
            totals, moves = deals["score"][:before].sum(axis=0), deal.calls[: deal.calls_made].tolist()
            state = State.before_calls(rules, deal).with_table(totals=totals, deals_played=before)
            state = state if moves else state.with_contract(deal.maker, deal.trump)
            moves += [int(deal.trump)] * (rules.game == "tarneeb") + deal.plays[: deal.cards_played].tolist()
            for move in moves:
                if len(state.legal_moves) > 1:
                    seen = state.seen_by(state.turn)
                    place, allowed = plain_playbook.decide(table, seen)
                    text = (
                        card_text
                        if state.is_playing
                        else SUITS.__getitem__
                        if state.is_naming_trump
                        else call_text
                    )
                    assert text(move) in allowed and deciding_rule(playbook, seen)[0] == place, (
                        playbook.to_toml()
                    )
                    decided[state.is_playing, place is not None] += 1
                state = state.after(move)
    assert decided[True, True] > 100 and (decided[False, True] > 5 or rules.game == "kruisjassen")


@pytest.mark.parametrize(
    ("rules", "hand", "plays", "when", "then", "card"),
    [
        ("kruisjassen", "7S 8S TD KD 7C 8C 9C JS", "9D", "", "highest", "KD"),  # the ten ranks under the jack
        ("rotterdam", "7S 8S TD KD 7C 8C 9C JH", "9D", "", "spare-card", "KD"),  # the ten has more points
        ("rotterdam", "7S 8S 8D QD 7C 8C 9C JH", "7D 9D KD", "", "spare-card", "QD"),  # the eight makes a run
        ("rotterdam", "7S 8S 8D TD 7C 8C 9C JH", "7D AD 9D", "", "smear", "8D"),
        ("rotterdam", "7S AS TC 7C 8C 9C QC KC", "AD 7D", "", "smear", "TC"),  # it keeps the ace
        ("kruisjassen", "7S 8S 8D QD 7C 8C 9H TH", "AD 7D", "", "smear", "QD"),  # and its trumps
        ("rotterdam", "7S 8S AD KD 7C 8C 9C JH", "7D QD JD", "", "sure-winner", "KD"),
        ("rotterdam", "7S 8S AD KD 7C 8C 9C JH", "7D", "", "sure-winner", "AD"),
        (
            "tarneeb",
            "KS 2S 3C 5C 9C TC JC 2H 3H 4H 5H 6H 7H",
            "AD",
            "",
            "spare-card",
            "3C",
        ),  # the two guards a king
        ("tarneeb", "KD QD 2D 5C 9C TC JC 2H 3H 4H 5H 6H 7H", "3D 4D", "", "best-winner", "QD"),
        ("tarneeb", "AD QD 2D 5C 9C TC JC 2H 3H 4H 5H 6H 7H", "JD 4D", "", "best-winner", "AD"),
        ("tarneeb", "AD QD 2D 5C 9C TC JC KH QH 4H 5H 6H 7H", "", "", "draw-trumps", "KH"),
        ("tarneeb", "AD QD 2D 5C 9C TC JC KH JH 4H 5H 6H 7H", "", "", "draw-trumps", "4H"),
        ("rotterdam", "AS 7S 8S AD 7C 8C 9C JH", "", "suit_length>=2", "side-master", "AS"),
        ("rotterdam", "AS 7S 8S AD 7C 8C 9C JH", "", "suit_length=1", "side-master", "AD"),
    ],
)
def test_choices_that_weigh_a_card_and_leads_that_pick_a_suit(rules, hand, plays, when, then, card):
    calls = {"tarneeb": "7 pass pass pass", "kruisjassen": ""}.get(rules, "H")
    state = ask(Rules.of(rules), hand, calls=calls, trump="H", plays=plays).state
    playbook = Playbook("", state.rules.game, rules=(read_rule(state.rules.game, when, then),))
    place, move = deciding_rule(playbook, state)
    assert (place, card_text(move)) == (0, card)


def test_it_is_saved_and_opened_as_it_was(store):
    playbook = twelve('"Count to twelve"', '"عدّ, \\"12\\""')
    saved = Documents(store, PLAYBOOK)
    assert from_document(saved.load(save_playbook(store, playbook))) == playbook
    assert tomllib.loads(twelve().to_toml()) == tomllib.loads(TWELVE) | {"base": "veteran"}
    assert (
        find_bots(store, playbook.title).b == find_bots(None, written_out(store, f"basic,{playbook.name}")).b
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "role=maker",
            "rol=maker",
            "rule 3: There is no feature “rol” in Klaverjassen. Choose from: decision, ",
        ),
        ("role=maker", "role=boss", "rule 3: .* choose from: maker, partner, defender"),
        ("role=maker", "side_kings=1", "rule 3: There is no feature “side_kings” in Klaverjassen"),
        ("role=maker", "choices=differ", "rule 3: There is no feature “choices”"),
        ("role=maker", "trumps>=1 " * 9, "rule 3: A rule can have 8 conditions"),
        ('"pass"', '"double"', "rule 2: There is no choice “double” in Klaverjassen. Choose from: bot, pass"),
        ('"pass"', '"bid-9"', "rule 2: There is no choice “bid-9”"),
        ('"pass"', '"pass play"', "rule 2: There is no choice “pass play”"),
        ('then = "pass"', "", "rule 2: then is missing"),
        ('then = "pass"', 'than = "pass"', "rule 2: “than” has no meaning here. Choose from: when, then"),
        ("klaverjassen", "bridge", "klaverjassen, kruisjassen, tarneeb"),
        ("klaverjassen", "kruisjassen", "rule 1: There is no choice “play” in Kruisjassen"),
        ("version = 1", 'version = 1\nbase = "expert"', "base: The expert is too slow"),
        ("version = 1", 'version = 1\nbase = "other.toml"', "base: There is no bot called"),
        ("version = 1", "version = 2", "It has version 2"),
        ("trumps = 2", "trumps = 1.5", "count: .*-999 to 999"),
        ("trumps = 2", "holds = 2", "count: holds is not a number"),
        ("trumps = 2", "count = 2", "count: There is no feature “count” in a count"),
        ("trumps = 2", '"side-aces" = 2', "count: side_aces is counted twice"),
        ('trumps = 2\nside_aces = 1\n"holds=trump-jack" = 6', "", "rule 1: It asks for the count"),
        ("trumps = 2", "trumps 2", "TOML .*line 8"),
        ("[count]", "#" * 50_000, "50,000 bytes"),
        ("[count]", '[[rule]]\nthen = "bot"\n' * 62 + "[count]", "64 rules"),
    ],
    ids=lambda each: each[:20],
)
def test_a_bad_file_is_refused_with_its_place(old, new, said):
    with pytest.raises(UnreadableError, match=f"^twelve.toml: .*{said}"):
        twelve(old, new)


def test_only_the_command_line_and_python_open_a_file(store, tmp_path):
    (path := tmp_path / "twelve.toml").write_text(TWELVE)
    assert find_bots(store, f"{path},basic", files=True) == Lineup(twelve().bot, Bot.of("basic"))
    with pytest.raises(UsageError, match="file cannot be named here"):
        written_out(store, str(path))
    for text in (str(path), json.dumps([str(path), "basic"])):
        with pytest.raises(TrickbookError, match="There is no bot called"):
            answer(store, Request("experiment", Filters(), {"bots": text}))


def test_it_is_refused_under_another_game_before_anything_is_stored(store):
    save_playbook(store, twelve())
    db = trickbook.open(store.path)
    with pytest.raises(UsageError, match="count-to-twelve is for Klaverjassen"):
        db.simulate("tarneeb", 10, bots="count-to-twelve")
    with pytest.raises(UsageError, match="count-to-twelve is for Klaverjassen"):
        start_match(store, Rules.of("tarneeb"), "count-to-twelve")
    assert db.sql("FROM sources").empty


def test_a_stored_run_match_or_guide_does_not_change_when_its_playbook_is_edited(store, tmp_path):
    save_playbook(store, twelve())
    db, query = (
        trickbook.open(store.path),
        "SELECT maker, trump, score_a FROM deals WHERE bots = '{}' ORDER BY deal_id",
    )
    name = db.simulate("rotterdam", 40, seed=1, bots="Count to twelve")["bots"]
    before, match = db.sql(query.format(name)), start_match(store, Rules.of("rotterdam"), "count-to-twelve")
    chart = GuideChart(
        source_of(store, answer(store, Request("contract-results", Filters(played_by=name), {})))
    )
    guide = GUIDE.write(Document("", (chart,)))

    save_playbook(store, twelve("count>=12", "count>=0"))
    edited = db.simulate("rotterdam", 40, seed=1, bots="count-to-twelve")
    assert (
        edited["bots"] != name
        and edited["new_deals"] == 40
        and not db.sql(query.format(edited["bots"])).equals(before)
    )
    assert db.sql(query.format(name)).equals(before) and find_playbook(store, name) == twelve()
    assert db.simulate("rotterdam", 60, seed=1, bots=name)["new_deals"] == 20
    assert db.sql(query.format(name))["score_a"].tolist() == played_scores(twelve().bot)

    weak = ask(Rules.of("rotterdam"), "7C 8C 7D 8D 7H 8H 7S 8S").state
    assert call_text(bots_move(load_match(store, match).written_bot, weak)) == "pass"
    [item] = GUIDE.read(guide.encode(), "guide.toml").items
    rebuilt = rebuild(Store.at(tmp_path / "elsewhere.duckdb"), item.source)
    assert "count>=12" in guide and rebuilt.statistic.deals == 40 and not warning(item.source, rebuilt)


def played_scores(bot):
    return play_matches(Run(Rules.of("rotterdam"), Lineup(bot, bot), 1), range(1, 9), 60)["score"][
        :, 0
    ].tolist()


def test_it_is_a_bot_wherever_one_is_named(store, tmp_path):
    (path := tmp_path / "twelve.toml").write_text(TWELVE)
    db, name = trickbook.open(store.path), twelve().bot.name
    assert db.save_playbook(path) == "count-to-twelve"
    assert db.duel(path, "count-to-twelve", 32, seed=1)["difference"] == 0
    assert db.duel("amsterdam", "random", 64, seed=1)["difference"] > 30
    assert not db.compare("rotterdam", "amsterdam", 64, bots=str(path)).empty
    assert db.advise("JH 9H 7H AS TS 8C 7D QD", bots="count-to-twelve", deals=40)["bots"] == name
    found = db.situations(when="decision=call count>=12", choices="bot pass", bots=str(path), situations=50)
    assert len(found) == 50 and (2 * found["trumps"] + found["side_aces"] >= 6).all()
