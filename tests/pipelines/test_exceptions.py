"""A verdict looks for its own exceptions."""

from dataclasses import replace

import numpy as np
import pytest

from support.commands import trickbook
from trickbook import workbench
from trickbook.dashboard.charts.catalogue.experiments import verdict_answer
from trickbook.engine.games.rules import Rules
from trickbook.pipelines.experiments import jobs, runner, words
from trickbook.pipelines.experiments.checks import checks_for
from trickbook.pipelines.experiments.claims import CLAIMS, asked_for
from trickbook.pipelines.experiments.result_table import result_rows
from trickbook.pipelines.experiments.verdict import plain_verdict, reach_verdict
from trickbook.pipelines.simulation.workers import Workers
from trickbook.pipelines.words.conditions import meeting
from trickbook.pipelines.words.reading import read_conditions

OUTBIDDING = {"when": "decision=call role=partner trumps=6", "try": "cheapest-bid pass", "situations": "1500"}


def ready(name):
    return plain_verdict(*asked_for(Rules.of(CLAIMS[name].rules), {"name": name}))


def found_in(verdict):
    names = verdict.result.experiment.choices
    return [(" ".join(map(str, each.when)), names[each.best]) for each in verdict.exceptions]


def test_the_command_finds_that_partners_seven_may_be_outbid():
    flags = "--rules", "tarneeb-standard", "--try", OUTBIDDING["try"], "--situations", 1500, "--no-checks"
    found = trickbook("experiment", *flags, "--when", OUTBIDDING["when"], "--json").json
    [exception] = found["exceptions"]
    assert (found["verdict"], found["choices"][0]["choice"]) == ("partly", "pass")
    assert (exception["when"], exception["choices"][0]["choice"]) == (["bid=7"], "cheapest-bid")
    assert 0.25 < exception["share"] < 0.45 and exception["choices"][1]["behind_low"] > 0
    said = trickbook("experiment", *flags, "--when", OUTBIDDING["when"]).out
    assert "Over your partner's bid of 7, make the cheapest bid." in " ".join(said.split())


def test_the_workers_change_no_exception():
    asked = asked_for(Rules.of("tarneeb-standard"), OUTBIDDING)
    one, five = (reach_verdict(*asked, checked=False, workers=Workers(count)) for count in (1, 5))
    assert one.exceptions and result_rows(one) == result_rows(five)


@pytest.mark.slow
def test_the_dealer_should_not_open_eight():
    verdict = ready("open-eight-with-six")
    assert (found_in(verdict), verdict.standing()) == ([("seat=dealer", "bid-7")], "partly")


@pytest.mark.slow
def test_the_jack_is_the_lead_with_four_trumps_and_not_with_two():
    rules = Rules.of(CLAIMS["lead-the-jack"].rules)
    question = {
        "when": "decision=lead trick=1 role=maker holds=trump-jack",
        "try": "highest-trump any-side-card",
    }
    broad = plain_verdict(*asked_for(rules, question))
    assert (broad.advice[0].best, found_in(broad)) == (1, [("trumps>=4", "highest-trump")])
    said = " ".join(words.findings(ready("lead-the-jack")))
    assert "only in part. It is right with four trumps. It is wrong with two trumps." in said


def test_an_exception_that_is_a_group_of_the_split_is_said_once_as_its_advice():
    options = {"name": "lead-the-jack", "situations": "1500"}
    verdict = plain_verdict(*asked_for(Rules.of(CLAIMS["lead-the-jack"].rules), options))
    assert (found_in(verdict), verdict.standing()) == ([], "partly")
    assert sum("four trumps" in row["Cases"] for row in result_rows(verdict)) == 2  # one for each choice
    assert words.sentence(verdict).count("four trumps") == 1
    assert (
        "With four trumps, lead your highest trump. That took further deals to show. A side card costs 17 points."
        in words.findings(verdict)
    )


def with_results(monkeypatch, planted):
    """Real situations, in which the second choice gains where `planted` holds. Without that, the two are equally good."""

    def run_job(experiment, matches, *more):
        found = jobs.run_job(experiment, matches, *more)
        luck = (
            found.trials["luck"][:, 0].astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(40)
        ) % 101
        gains = luck.astype(np.int64) - 50
        if planted:
            gains += np.where(meeting(read_conditions(experiment.rules, planted), found.features), 25, -20)
        return found._replace(values=np.column_stack([0 * gains, gains]))

    monkeypatch.setattr(runner, "run_job", run_job)
    question = {"when": "decision=lead", "try": "highest lowest", "bots": "random", "situations": "1500"}
    return asked_for(Rules.of("rotterdam"), question)[0]


def test_a_planted_exception_is_found(monkeypatch):
    verdict = reach_verdict(with_results(monkeypatch, "role=defender side_aces>=1"), checked=False)
    assert found_in(verdict) == [("role=defender side_aces>=1", "lowest")]


@pytest.mark.slow
def test_where_there_is_no_exception_one_is_seldom_reported(monkeypatch):
    experiment = with_results(monkeypatch, "")
    verdicts = [
        reach_verdict(replace(experiment, seed=seed), checked=False, workers=Workers(1))
        for seed in range(100)
    ]
    assert sum(bool(each.exceptions) for each in verdicts) <= 5


def test_a_chart_has_a_bar_for_all_only_where_one_choice_is_right_throughout():
    def labels(options):
        verdict = plain_verdict(*asked_for(Rules.of("tarneeb-standard"), options))
        figure = verdict_answer(verdict, options, {}).figure()
        stars = [text for trace in figure.data for text in trace["text"] or () if "★" in text]
        return [
            text.partition("<span")[0].replace("<br>", " ").strip() for text in figure.layout.yaxis.ticktext
        ], stars

    assert labels(OUTBIDDING) == (
        ["as a rule", "exception: over your partner's bid of 7"],
        ["★ a pass", "★ the cheapest bid"],
    )
    assert "all" not in labels(OUTBIDDING | {"by": "bid"})[0]
    assert labels(OUTBIDDING | {"when": "decision=call role=partner trumps=4", "by": "seat"})[0][0] == "all"


def test_lighter_when_behind_compares_behind_with_level():
    verdict = ready("lighter-behind-than-level")
    assert list(verdict.result.named_groups) == ["-150", "0"] and verdict.standing() == "fails"
    assert (
        "Playing pays less when you are 150 behind in the match than when the match is level."
        in words.findings(verdict)
    )


def test_the_situations_as_a_table_add_up_to_the_experiment():
    question = {
        "rules": "tarneeb",
        "when": "trick=3",
        "choices": "highest lowest",
        "situations": 300,
        "bots": "basic",
    }
    table, found = (
        workbench.open().situations(**question),
        workbench.open().experiment(**question, by="place"),
    )
    assert len(table) == 300 and (table["trick"] == 3).all() and table["deal"].max() == found["deals"]
    assert (table["led"].isna() == (table["decision"] == "lead")).all()
    assert (table["holds=side-ace"] == (table["side_aces"] > 0)).all()
    for group in found["groups"]:
        own = table[table["place"] == int(group["group"])]
        for each in group["choices"]:
            assert own[each["choice"]].mean() == pytest.approx(each["score"])
            assert own[f"{each['choice']}_made"].mean() == pytest.approx(each["made"])


@pytest.mark.slow
def test_the_checks_include_the_table_that_scores_best():
    def tables(rules):
        question = {"try": "highest lowest", "situations": "30"}
        result = runner.run_experiment(asked_for(Rules.of(rules), question)[0])
        return {name: each.bots.name for name, each in checks_for(result)}

    assert tables("tarneeb")["best"] == "veteran:boldness=4" and "best" not in tables("rotterdam")
