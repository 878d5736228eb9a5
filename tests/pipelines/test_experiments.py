import json
import tracemalloc

import numpy as np
import pytest

from support.commands import trickbook
from trickbook import workbench
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import speaking
from trickbook.pipelines.experiments import words
from trickbook.pipelines.experiments.claims import CLAIMS, Claim, Point, asked_for
from trickbook.pipelines.experiments.design import read_experiment
from trickbook.pipelines.experiments.result_table import result_rows
from trickbook.pipelines.experiments.runner import FIRST_LOOK, run_experiment
from trickbook.pipelines.experiments.verdict import reach_verdict
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.simulation.workers import Workers

LEAD = "decision=lead trick=1 role=maker holds=trump-jack trumps>=3"
TRUMPS = ("--try", "highest-trump", "--try", "lowest-trump")
CURRENT = [claim for claim in CLAIMS.values() if claim.is_current]


def asked(rules, when, choices, **more):
    options = {"when": when, "try": choices, "bots": "basic", "situations": 300, **more}
    return read_experiment(Rules.of(rules), {key: str(value) for key, value in options.items()})


@pytest.mark.parametrize(
    ("rules", "when", "choice", "more"),
    [
        ("rotterdam", LEAD, "highest-trump", {"bots": "random"}),
        ("leiden", "decision=call seat=second", "bot", {"bots": "veteran"}),
        ("kruisjassen", "ahead<0", "lowest", {}),
        ("tarneeb-strict", "", "cheapest-bid", {"score": "20,25", "bots": "bold"}),
        ("amsterdam", "trick=6", "highest", {"judge": "solver", "situations": 40}),
    ],
)
def test_a_choice_against_itself_differs_by_exactly_zero(rules, when, choice, more):
    sums = run_experiment(asked(rules, when, f"{choice} {choice}", **more)).whole
    assert sums.gain(0, 1) == (0, 0, 0)
    assert sums.score(0).low < sums.score(0).high


@pytest.mark.parametrize("when", ["decision=follow", "their_score>=20 role=defender"])
def test_the_workers_change_nothing(when):
    experiment = asked("tarneeb", when, "highest lowest bot", by="trumps", situations=3001)
    one, five = (reach_verdict(experiment, checked=False, workers=Workers(count)) for count in (1, 5))
    assert (one.result.deals, one.result.situations, result_rows(one)) == (
        five.result.deals,
        3001,
        result_rows(five),
    )
    assert np.array_equal(one.result.whole.values.products, five.result.whole.values.products)


@pytest.mark.slow
def test_intervals_cover_a_known_value_though_a_deal_gives_several_situations():
    """It is known from all 400 runs together. Partners share a score, so they must not count as independent."""
    design, one_team = ("rotterdam", "", "highest lowest"), {"bots": "basic,basic:signals=false"}
    runs = [
        run_experiment(asked(*design, situations=200, seed=seed, **one_team), Workers(1)).whole
        for seed in range(1, 401)
    ]
    known = sum(runs[1:], runs[0])
    assert runs[0].situations > 1.9 * runs[0].deals
    for figure in (lambda sums: sums.gain(0, 1), lambda sums: sums.score(0)):
        covered = [each.low <= figure(known).value <= each.high for each in map(figure, runs)]
        assert 0.92 <= np.mean(covered) <= 0.98


def test_the_solver_agrees_with_a_count_from_export_and_solve(tmp_path):
    log, positions, order = tmp_path / "deals.jsonl", tmp_path / "positions.jsonl", "78QKTA9J"
    flags = "--rules", "utrecht", "--bots", "basic", "--seed", 7
    when = "--when", "decision=lead", "--when", "trick=4", "--when", "trumps>=2"
    found = trickbook(
        "experiment", *flags, *when, *TRUMPS, "--judge", "solver", "--situations", 40, "--json"
    ).json
    trickbook("simulate", *flags, "--deals", found["deals"])
    trickbook("export", "--out", log)
    lines, leads = [], []
    for deal in map(json.loads, log.read_text().splitlines()):
        plays = deal["plays"].split() if isinstance(deal["plays"], str) else deal["plays"]
        [seat] = [seat for seat, hand in enumerate(deal["hands"]) if plays[12] in hand]
        trumps = [card for card in plays[12:] if card in deal["hands"][seat] and card[1] == deal["trump"]]
        if len(trumps) >= 2:
            keys = "rules", "dealer", "hands", "calls", "maker", "trump"
            lines.append(json.dumps({key: deal[key] for key in keys} | {"plays": plays[:12]}))
            leads.append(
                (
                    sorted(trumps, key=lambda card: order.index(card[0])),
                    1 if seat % 2 == deal["maker"] % 2 else -1,
                )
            )
    positions.write_text("\n".join(lines))
    solved = trickbook("solve", positions, "--cards", "--json").json
    assert (found["situations"], found["share"]) == (len(leads), len(leads) / found["deals"])
    for each in found["choices"]:
        end = -1 if each["choice"] == "highest-trump" else 0
        values = [sign * row["cards"][cards[end]] for (cards, sign), row in zip(leads, solved, strict=True)]
        assert each["score"] == pytest.approx(np.mean(values))


def test_an_earlier_seats_situation_tells_a_later_one_nothing():
    """If only a deal's first counted, the second seat would be counted only where forehand holds the jack."""
    design = "rotterdam trump_source=drawn", "holds!=trump-jack", "play pass"
    split = run_experiment(asked(*design, by="seat", situations=2000))
    second = split.named_groups["second"]
    alone = run_experiment(
        asked(design[0], f"{design[1]} seat=second", design[2], situations=second.situations)
    )
    assert np.array_equal(alone.whole.values.products, second.values.products)


def test_a_split_by_a_condition_is_that_condition():
    split = run_experiment(asked("rotterdam", LEAD, "highest-trump lowest-trump", by="side_aces>0"))
    yes, no = split.named_groups.values()
    alone = run_experiment(
        asked("rotterdam", f"{LEAD} side_aces!=0", "highest-trump lowest-trump", situations=yes.situations)
    )
    assert yes.situations + no.situations == 300 and alone.whole.gain(0, 1) == yes.gain(0, 1)


def test_the_match_score_decides_the_measure():
    hopeless, won = (
        run_experiment(asked("rotterdam", "", "play pass", score=score)).whole
        for score in ("0,2000,16", "2000,0,16")
    )
    assert (hopeless.score(0).value, won.score(1).value) == (0, 1)
    groups = run_experiment(asked("tarneeb", "", "bot pass", by="ahead>0", situations=2000)).named_groups
    assert groups["yes"].score(0).low > 0.5 > groups["no"].score(0).high


def test_memory_does_not_grow_with_the_situations():
    peaks = []
    for situations in (10, 20_000, 100_000):
        tracemalloc.start()
        run_experiment(
            asked("rotterdam", "", "highest lowest", bots="random", situations=situations), Workers(1)
        )
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]


@pytest.mark.parametrize(
    ("when", "status", "said"),
    [
        ("trumps>=9", 1, "did not arise once in 40,000 deals. Leave out"),
        ("trumps=0", 1, "never with all the choices legal"),
        ("trumps>=7", 3, "This situation is rare: it arose in"),
    ],
)
def test_an_impossible_or_rare_situation_stops_soon(when, status, said):
    outcome = trickbook("experiment", "--when", f"trick=1 {when}", *TRUMPS, "--bots", "basic", "--json")
    assert (outcome.status, outcome.json["deals"]) == (status, FIRST_LOOK) and said in outcome.err


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (("--when", "colour=red", *TRUMPS), "side_aces"),
        (("--when", "role=boss", *TRUMPS), "maker, partner, defender"),
        (("--when", "role>maker", *TRUMPS), "maker, partner, defender"),
        (("--when", "trumps", *TRUMPS), "is not a condition"),
        (("--when", "trumps>=many", *TRUMPS), "whole number"),
        (("--when", "trumps=" + "9" * 5000, *TRUMPS), "whole number"),
        (("--by", "partners_trumps", *TRUMPS), "trumps_out"),
        (("--rules", "tarneeb", "--when", "roem_open>0", *TRUMPS), "in Tarneeb"),
        (("--try", "best", "--try", "bot"), "highest-trump"),
        (("--try", "bid-8", "--try", "pass"), "in Rotterdam"),
        (("--try", "bot"), "from 2 to 8"),
        (("--try", "pass", "--try", "lowest"), "never legal at the same moment"),
        (("--situations", 0, *TRUMPS), "situations"),
        (("--judge", "me", *TRUMPS), "play, solver"),
        (("--bots", "expert", *TRUMPS), "too slow"),
        (("--rules", "tarneeb-strict", "--judge", "solver", *TRUMPS), "cannot be solved"),
        (("--rules", "tarneeb", "--score", "31,0", *TRUMPS), "match is over"),
        (("--try", "double", "--try", "pass"), "set the option kraken"),
        (("--set", "kraken=all", "--try", "double", "--try", "play"), "against pass"),
        (("--score", "/".join(["0,0"] * 5), *TRUMPS), "4 match scores at most"),
        (("no-such",), "draw-trumps-first"),
        (("draw-trumps-first", "--rules", "leiden"), "about Tarneeb"),
    ],
)
def test_what_cannot_be_asked_is_refused_with_what_can(flags, said):
    outcome = trickbook("experiment", *flags)
    assert (outcome.status, outcome.out) == (2, "") and said in outcome.err


def test_the_command_reports_the_best_first_with_examples_that_replay(tmp_path):
    flags = (
        "--when",
        LEAD,
        "--try",
        "lowest-trump",
        "--try",
        "highest-trump",
        "--by",
        "side_aces",
        "--bots",
        "veteran",
    )
    found = trickbook("experiment", *flags, "--situations", 2000, "--json").json
    asked_in_python = {"choices": ["lowest-trump", "highest-trump"], "by": "side_aces", "bots": "veteran"}
    assert workbench.open().experiment(when=LEAD.split(), situations=2000, **asked_in_python) == found
    best, other = found["choices"]
    assert (best["choice"], best["behind"], found["verdict"]) == ("highest-trump", 0, "holds")
    assert 0 < other["behind_low"] < other["behind"] == pytest.approx(best["score"] - other["score"])
    assert best["made_low"] < best["made"] < best["made_high"]
    assert sum(group["situations"] for group in found["groups"]) == 2000
    assert [each["exception"] for each in found["examples"]] == [False, False, True]
    for example in found["examples"]:
        (tmp_path / "deals.jsonl").write_text("\n".join(each["log"] for each in example["choices"]))
        values = [row["value"] for row in trickbook("solve", tmp_path / "deals.jsonl", "--json").json]
        assert values == [each["score"] for each in example["choices"]]
        assert (values[0] > values[1]) == example["exception"]
    assert (
        "Lead your highest trump. Your lowest trump costs"
        in trickbook("experiment", *flags, "--situations", 2000).out
    )


@pytest.mark.slow
def test_the_verdict_tries_other_tables_and_open_cards():
    """Keeping a winner from a trick that it could take is bad at any table."""
    when = "decision=follow place=4 trick=3 winning=opponent points>=14 choices=differ"
    flags = "--when", when, "--try", "cheapest-winner", "--try", "lowest", "--situations", 150
    found = trickbook("experiment", *flags, "--json").json
    checks = [(each["check"], each["bots"], each["judge"], each["verdict"]) for each in found["checks"]]
    assert checks == [
        ("careful", "veteran:boldness=-2", "play", "holds"),
        ("bold", "veteran:boldness=2", "play", "holds"),
        ("basic", "basic", "play", "holds"),
        ("open-cards", "veteran", "solver", "holds"),
    ]
    assert "among basic bots and with open cards (150 situations)." in found["finding"]


@pytest.mark.parametrize(
    ("points", "standing"),
    [
        ([Point("highest-trump", "lowest-trump")], "holds"),
        ([Point("lowest-trump", "highest-trump")], "fails"),
        (
            [Point("highest-trump", "lowest-trump", "0"), Point("lowest-trump", "highest-trump", "1")],
            "partly",
        ),
        ([Point("highest-trump", "lowest-trump", "3")], "unclear"),
    ],
)
def test_a_claim_is_judged_by_its_points(points, standing):
    experiment = asked("rotterdam", LEAD, "highest-trump lowest-trump", by="side_aces", situations=2000)
    claim = Claim("own", "Own", "rotterdam", "", "", "", tuple(points))
    assert reach_verdict(experiment, claim, checked=False).standing() == standing


def test_groups_that_disagree_are_each_given_their_own_best_choice():
    experiment = asked(
        "rotterdam trump_source=drawn", "trumps>=3", "play pass", by="holds=trump-jack", situations=3000
    )
    verdict = reach_verdict(experiment, checked=False)
    assert verdict.points == (Point("play", "pass", "yes"), Point("pass", "play", "no"))
    assert words.findings(verdict)[1].startswith("Without the jack of trumps, pass. Playing costs")


@pytest.mark.slow
@pytest.mark.parametrize("claim", CURRENT, ids=lambda claim: claim.name)
def test_every_ready_experiment_finds_the_groups_that_its_claim_is_about(claim):
    verdict = reach_verdict(
        *asked_for(Rules.of(claim.rules), {"name": claim.name, "situations": "400"}), checked=False
    )
    assert verdict.result.whole.differ > 200 and not verdict.result.is_short
    assert {point.group for point in claim.points} <= {"", *verdict.result.named_groups}
    for code in LANGUAGES:
        with speaking(language(code)):
            assert "{" not in words.sentence(verdict) + words.situation(verdict.result.experiment)
