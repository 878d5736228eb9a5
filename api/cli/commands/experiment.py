from typing import TYPE_CHECKING, Annotated

import typer

from trickbook.cli.options import (
    AsJson,
    Database,
    RulesName,
    Scheduler,
    Settings,
    WorkerCount,
    app,
    chosen_rules,
)
from trickbook.cli.output import (
    DONE_IN_PART,
    FAILED,
    print_json,
    print_rows,
    progress_bar,
    say,
    tell,
)
from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.store.database import Store

if TYPE_CHECKING:
    from trickbook.pipelines.experiments.verdict import Verdict


@app.command()
def experiment(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A ready experiment, from --list.")] = "",
    when: Annotated[
        list[str] | None,
        typer.Option("--when", metavar="CONDITION", help='Such as "trumps>=3". All must hold.'),
    ] = None,
    choices: Annotated[
        list[str] | None,
        typer.Option("--try", metavar="CHOICE", help="Such as highest-trump. Give two or more."),
    ] = None,
    by: Annotated[
        str, typer.Option("--by", metavar="FEATURE", help="Split by a feature or a condition.")
    ] = "",
    score: Annotated[
        str,
        typer.Option(
            "--score",
            metavar="US,THEM[,DEAL]",
            help="Start every deal from this match score, or from several: A/B.",
        ),
    ] = "",
    judge: Annotated[
        str, typer.Option("--judge", metavar="play|solver", help="The bots play on, or open cards decide.")
    ] = "",
    bots: Annotated[
        str,
        typer.Option(
            "--bots", metavar="BOTS", help="The table: careful, usual or bold; or bots, yours first."
        ),
    ] = "",
    checks: Annotated[
        bool | None,
        typer.Option(
            "--checks/--no-checks",
            help="Also try other tables and open cards. Default: unless --bots or --judge is given.",
        ),
    ] = None,
    situations: Annotated[
        int | None, typer.Option("--situations", help="How many. Default: 20,000, or 200 for the solver.")
    ] = None,
    listing: Annotated[
        bool, typer.Option("--list", help="List the ready experiments and the words.")
    ] = False,
    rules: RulesName = None,
    settings: Settings = None,
    seed: Annotated[int, typer.Option("--seed", help="Decides the cards.")] = 1,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Test a rule of thumb: make each choice on the same cards, and see what it gains."""
    from trickbook.operations import written_out
    from trickbook.pipelines.experiments import words
    from trickbook.pipelines.experiments.claims import asked_for, usual_rules
    from trickbook.pipelines.experiments.report import report
    from trickbook.pipelines.experiments.verdict import reach_verdict
    from trickbook.pipelines.simulation.workers import Workers

    chosen = chosen_rules(Store.at(db), rules or usual_rules(name), settings)
    if listing:
        _list([chosen] if rules else list(map(Rules.of, PRESETS)), as_json)
        return
    options = {
        "name": name,
        "when": " ".join(when or []),
        "try": " ".join(choices or []),
        "by": by,
        "score": score,
    }
    options |= {
        "judge": judge,
        "bots": written_out(Store.at(db), bots),
        "seed": str(seed),
        "situations": "" if situations is None else str(situations),
    }
    asked, checked = asked_for(chosen, options), not (bots or judge) if checks is None else checks
    with progress_bar(tr("Trying the choices")) as progress:
        verdict = reach_verdict(
            *asked, checked=checked, workers=Workers(workers, scheduler), progress=progress
        )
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
    say(
        "\n".join(
            [
                words.title(verdict),
                words.situation(asked),
                "",
                *words.findings(verdict),
                *(
                    f"{words.exception_text(result, each)} [{' '.join(map(str, each.when))}]"
                    for each in verdict.exceptions
                ),
                *words.elsewhere(verdict),
            ]
        )
    )
    say("" if result.is_short else words.how_often(result) + "\n")
    print_rows(result_rows(verdict), as_json=False)
    method = later(
        "{rules}, from {deals} deals played by the bots {bots} with seed {seed}, with 95% intervals."
    )
    say(
        "\n"
        + tr(
            method, rules=asked.rules.title, deals=number(result.deals), bots=asked.bots.name, seed=asked.seed
        )
    )


def _list(rule_sets: list[Rules], as_json: bool) -> None:
    from trickbook.pipelines.experiments.claims import CLAIMS
    from trickbook.pipelines.playbooks.plans import PLANS
    from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

    lists: dict[str, list[dict[str, object]]] = {
        "experiments": [
            {
                "name": each.name,
                "claim": tr(each.title),
                "rules": each.rules,
                **(each.options if as_json else {}),
            }
            for each in CLAIMS.values()
            if each.game in (rules.game for rules in rule_sets)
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
        print_rows(rows, as_json=False)
        say("")
