from typing import TYPE_CHECKING, Annotated

import typer

from trickbook.cli.options import (
    AsJson,
    Database,
    FixedSeed,
    RulesName,
    Scheduler,
    Settings,
    WorkerCount,
    app,
    argument,
    option,
)
from trickbook.cli.output import DONE_IN_PART, FAILED, print_json, print_table, say, tell
from trickbook.cli.stores import working
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.pipelines.experiments.verdict import Verdict


@app.command()
def experiment(
    name: Annotated[str, argument("NAME", "A ready experiment, from --list.")] = "",
    when: Annotated[
        list[str] | None, option("--when CONDITION", 'Such as "trumps>=3". All must hold.')
    ] = None,
    choices: Annotated[
        list[str] | None, option("--try CHOICE", "Such as highest-trump. Give two or more.")
    ] = None,
    by: Annotated[str, option("--by FEATURE", "Split by a feature or a condition.")] = "",
    score: Annotated[
        str, option("--score US,THEM[,DEAL]", "Start every deal from this match score, or from several: A/B.")
    ] = "",
    judge: Annotated[str, option("--judge play|solver", "The bots play on, or open cards decide.")] = "",
    bots: Annotated[
        str, option("--bots BOTS", "The table: careful, usual or bold; or bots, yours first.")
    ] = "",
    checks: Annotated[
        bool | None,
        option(
            "--checks/--no-checks",
            "Also try other tables and open cards. Default: unless --bots or --judge is given.",
        ),
    ] = None,
    situations: Annotated[
        int | None, option("--situations", "How many. Default: 20,000, or 200 for the solver.")
    ] = None,
    listing: Annotated[bool, option("--list", "List the ready experiments and the words.")] = False,
    rules: RulesName = None,
    settings: Settings = None,
    seed: FixedSeed = 1,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Test a rule of thumb: make each choice on the same cards, and see what it gains."""
    from trickbook.operations import Operations
    from trickbook.pipelines.experiments import words
    from trickbook.pipelines.experiments.report import report

    if listing:
        named = [Operations(Store.at(db), settings).rules(rules)] if rules else map(Rules.of, PRESETS)
        _list(list(named), as_json)
        return
    given = {"when": when, "choices": choices, "by": by, "score": score, "judge": judge, "bots": bots}
    with working(tr("Trying the choices"), db, settings, workers, scheduler) as work:
        verdict = work.verdict(name, checks, rules=rules, situations=situations, seed=seed, **given)
    result = verdict.result
    if as_json:
        print_json(report(verdict))
    elif result.whole:
        _print(verdict)
    if result.is_short:
        tell(words.how_often(result))
        raise typer.Exit(DONE_IN_PART if result.whole else FAILED)


def _print(verdict: "Verdict") -> None:
    from trickbook.pipelines.experiments import words
    from trickbook.pipelines.experiments.result_table import result_rows

    result, asked = verdict.result, verdict.result.experiment
    say(words.title(verdict), words.situation(asked), "", *words.findings(verdict))
    for each in verdict.exceptions:
        say(f"{words.exception_text(result, each)} [{' '.join(map(str, each.when))}]")
    say(*words.elsewhere(verdict), "" if result.is_short else words.how_often(result) + "\n")
    print_table(result_rows(verdict))
    method = later(
        "{rules}, from {deals} deals played by the bots {bots} with seed {seed}, with 95% intervals."
    )
    deals = number(result.deals)
    say("", tr(method, rules=asked.rules.title, deals=deals, bots=asked.bots.name, seed=asked.seed))


def _list(rule_sets: list[Rules], as_json: bool) -> None:
    from trickbook.pipelines.experiments.claims import CLAIMS
    from trickbook.pipelines.playbooks.plans import PLANS
    from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

    lists: dict[str, list[dict[str, object]]] = {
        "experiments": [
            {"name": each.name, "claim": tr(each.title), "rules": each.rules}
            | dict[str, object](each.options if as_json else {})
            for each in CLAIMS.values()
            if each.is_current and each.game in (rules.game for rules in rule_sets)
        ],
        "plans": [
            {"name": each.name, "claim": tr(each.title), "rules": each.rules}
            for each in PLANS.values()
            if each.game in (rules.game for rules in rule_sets)
        ],
        "features": [
            {"name": each.name, "meaning": tr(each.title)}
            | {"values": list(each.values) if as_json else " ".join(each.values) or tr("a number")}
            for each in FEATURES.values()
            if any(map(each.applies, rule_sets))
        ],
        "choices": [
            {"name": each.name, "meaning": each.label}
            for each in CHOICES.values()
            if any(map(each.applies, rule_sets))
        ],
    }
    if as_json:
        print_json(lists)
        return
    headings = (
        tr("Ready experiments"),
        tr("Ready plans, for `trickbook playbook test`"),
        tr("Features, for --when and --by"),
        tr("Choices, for --try"),
    )
    for heading, rows in zip(headings, lists.values(), strict=True):
        say(heading)
        print_table(rows)
        say("")
