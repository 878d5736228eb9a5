"""Testing a playbook, finding one, and those that ship."""

import json
from dataclasses import replace

import pytest

import trickbook
from support.commands import trickbook as run
from trickbook.engine.bots.settings import DEFAULT_BOTS, Lineup
from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.simulation import Run
from trickbook.pipelines.comparing.duel import duel
from trickbook.pipelines.playbooks.card_fit import LAST_RULE, fit_cards, without_needless_rules
from trickbook.pipelines.playbooks.count_fit import fit_count
from trickbook.pipelines.playbooks.fitting import fit_playbook
from trickbook.pipelines.playbooks.naming import SHIPPED
from trickbook.pipelines.playbooks.plans import PLANS
from trickbook.pipelines.playbooks.report import shipped_card
from trickbook.pipelines.playbooks.testing import try_playbook
from trickbook.pipelines.playbooks.watching import Sample, Side
from trickbook.pipelines.playbooks.wording import remarks, rule_text
from trickbook.pipelines.progress import silent
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.words.playbook import Playbook
from trickbook.pipelines.words.playbook_file import open_playbook, read_rule

ROTTERDAM, VETERAN = Rules.of("rotterdam"), DEFAULT_BOTS.a


def written(*rules, game="klaverjassen"):
    return Playbook("Mine", game, rules=tuple(read_rule(game, *each.split(" -> ")) for each in rules))


def against_veteran(playbook, rules, deals, matches=0):
    return duel(Run(rules, Lineup(playbook.bot, VETERAN), 5), deals, matches)


def test_its_figures_are_those_of_duels_with_and_without_each_rule():
    playbook = written(
        "decision=lead role=maker -> highest-trump",
        "decision=lead role=maker trumps>=1 -> lowest-trump",
        "decision=call -> bid-7",
        "can_win=yes -> cheapest-winner",
        " -> lowest",
    )
    result, whole = (
        try_playbook(playbook, ROTTERDAM, VETERAN, 600, 10, 5),
        against_veteran(playbook, ROTTERDAM, 600, 10),
    )
    assert result.points == pytest.approx((whole.difference, whole.low, whole.high))
    assert result.match_wins.value == whole.match_wins and result.unused == [1, 2]
    for place, each in enumerate(result.worths):
        without = against_veteran(playbook.without(place), ROTTERDAM, 600)
        # Where veteran comes to the same card, it has used the dice, which then settle later ties otherwise.
        assert each.worth.value == pytest.approx(
            whole.difference - without.difference, abs=1.5 * (place == 4) + 1e-9
        )
    assert result.ranking[0] == 3 and remarks(result)[0].startswith("Rule 2 never decides")


def test_it_finds_where_a_playbook_loses_and_nothing_where_it_does_not():
    result = try_playbook(
        written("decision=follow place=4 winning=opponent -> lowest"), ROTTERDAM, VETERAN, 2000, 0, 5
    )
    [found] = result.weaknesses
    assert found.rule == 0 and {"decision=follow", "place=4"} <= {
        str(each).replace(">", "") for each in found.when
    }
    assert found.cost.low < -1.2 * result.points.value and found.cost.high > -0.8 * result.points.value
    same = try_playbook(written(), ROTTERDAM, VETERAN, 200, 0, 5)
    assert same.points == (0, 0, 0) and not same.weaknesses


@pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)
def test_a_ready_plan_is_played_against_its_rival(plan, tmp_path):
    report = trickbook.open(tmp_path / "db").test_playbook(plan.name, deals=300, matches=0)
    assert (report["against"], report["rules"], report["unused"]) == (plan.rival.bot.name, plan.rules, [])


@pytest.mark.parametrize(
    "rules",
    ["rotterdam trump_source=drawn", "utrecht", "leiden", "tarneeb-standard all_pass=dealer_bids"],
)
def test_a_fitted_count_decides_every_call_about_as_well_as_veteran(rules):
    rules = Rules.of(rules)
    playbook = fit_count(rules, Sample(1, 10**8, 6000), ALL_CORES, silent)
    side = Side(rules, playbook.bot, VETERAN)
    assert (
        2 <= len(playbook.count) <= 6
        and side.ask(side.watch(2, range(1, 60), calls_only=True)[0])[0].min() >= 0
    )
    if rules.preset == "utrecht":  # nobody may pass, so side jacks would only mirror the jack of trumps
        assert min(term.points for term in playbook.count if term.what.feature != "holds") > 0
    assert against_veteran(playbook, rules, 2000).high > -3 * game_of(rules).scale.small_edge


def test_a_card_rule_stays_only_if_play_bears_it_out():
    found = fit_cards(ROTTERDAM, 9, Sample(1, 10**8, 2000), ALL_CORES, silent)
    result = try_playbook(found, ROTTERDAM, VETERAN, 2000, 0, 5)
    # So few deals can confirm only the larger rules.
    assert (
        2 <= len(result.ranking) < 9 and min(result.worths[place].worth.high for place in result.ranking) > 0
    )


def test_of_two_rules_that_do_the_same_work_one_stays_and_a_harmful_one_goes():
    twins = "decision=follow,discard -> sure-winner", "decision=follow,discard trick>=1 -> sure-winner"
    playbook = written("decision=lead role=defender -> highest-trump", *twins)
    playbook = replace(playbook, rules=(*playbook.rules, LAST_RULE))
    kept = without_needless_rules(playbook, ROTTERDAM, Sample(1, 10**8, 1000), ALL_CORES)
    assert [rule.then for rule in kept.rules] == ["sure-winner", "spare-card"]


def test_a_fit_is_the_same_for_a_seed_on_any_number_of_threads():
    def fit(seed, threads):
        sample, rules = Sample(seed, 10**8, 2000), ROTTERDAM
        return fit_count(rules, sample, Workers(threads), silent), fit_cards(
            rules, 3, sample, Workers(threads), silent
        )

    assert fit(1, 1) == fit(1, 2) != fit(2, 2)


def test_the_command_writes_a_playbook_that_leaves_nothing_to_its_base(tmp_path):
    out = tmp_path / "found.toml"
    arguments = (
        "playbook",
        "fit",
        "--rules",
        "amsterdam",
        "--card-rules",
        "4",
        "--deals",
        "4000",
        "--out",
        str(out),
    )
    report, playbook = run(*arguments, "--save", "Ours", "--json").json, open_playbook(out)
    side = Side(Rules.of("amsterdam"), playbook.bot, VETERAN)
    assert side.ask(side.watch(2, range(1, 20))[0])[0].min() >= 0
    assert [step["card_rules"] for step in report["steps"]] == [0, 1, 2, 3, 4]
    assert report["steps"][0]["difference"] + 20 < report["cards_alone"] < 0
    tested = run("playbook", "test", "ours", "--rules", "amsterdam", "--deals", "400", "--json").json
    assert (tested["difference"], tested["rule_worths"]) == (report["difference"], report["rule_worths"])
    assert "Otherwise pass." in run(*arguments).out


def test_a_fit_stops_when_its_progress_raises_and_refuses_what_is_too_large():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit_playbook(ROTTERDAM, progress=stop)
    with pytest.raises(UsageError, match="0 to 30 card rules"):
        fit_playbook(ROTTERDAM, 31)


def test_without_calls_or_card_rules_there_is_nothing_to_find():
    found = fit_playbook(Rules.of("kruisjassen"), 0, deals=2000)
    assert replace(found.playbook, title="") == Playbook("", "kruisjassen") and found.result.points.value == 0


@pytest.mark.parametrize("preset", PRESETS)
def test_a_shipped_card_has_its_own_figures_and_short_rules(preset):
    card, report = shipped_card(Rules.of(preset)), json.loads((SHIPPED / f"{preset}.json").read_bytes())
    playbook, result = card.playbook, card.result
    assert report["playbook"].partition("@")[2] == playbook.bot.name.partition("@")[2]
    assert len(playbook.count) <= 6 and all(
        len(rule.when) <= 4 and rule.then != "bot" for rule in playbook.rules
    )
    assert len({rule_text(playbook, rule) for rule in playbook.rules}) == len(playbook.rules)
    assert all(result.worths[place].worth.value > 0 for place in result.ranking)
    now = against_veteran(playbook, result.rules, 1000)
    assert abs(now.difference - result.points.value) < 2 * (now.high - now.difference)
