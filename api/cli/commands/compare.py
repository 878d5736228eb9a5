from dataclasses import asdict
from math import isfinite
from typing import Annotated

from trickbook.cli.options import (
    AsJson,
    Bots,
    Database,
    Deals,
    RulesName,
    Scheduler,
    Seed,
    Settings,
    WorkerCount,
    app,
    argument,
    option,
)
from trickbook.cli.output import print_json, print_table, say
from trickbook.cli.stores import working
from trickbook.engine.bots.settings import DEFAULT_BOT
from trickbook.engine.language import later, number, percent, tr, trn

_RULES = 'A preset or house rules, with any changes: "amsterdam counter_pit=true".'


@app.command()
def compare(
    first: Annotated[str, argument("A", _RULES)],
    second: Annotated[str, argument("B", _RULES)],
    deals: Deals = 100_000,
    settings: Annotated[
        list[str] | None, option("--set OPTION=VALUE", "Change an option in both. Repeatable.")
    ] = None,
    seed: Seed = None,
    bots: Bots = DEFAULT_BOT,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Play the same cards under two rule sets, and say which differences are real."""
    from trickbook.dashboard.charts import differences as words
    from trickbook.pipelines.comparing import rule_sets

    with working(tr("Comparing"), db, settings, workers, scheduler) as work:
        run, theirs = work.run(first, bots, seed), work.rules(second)
        result = rule_sets.compare(run, theirs, deals, work.workers, work.progress)
    ours, found = run.rules, result.differences.to_dict("records")
    if as_json:
        told = {"first": ours.name, "second": theirs.name, "bots": run.bots.name, "seed": run.seed}
        counts = {"deals": deals, "matches": result.matches}
        print_json(told | counts | {"differences": found, "changes": result.changes.to_dict("records")})
        return
    rows = []
    for row in found:
        scale = words.scale_of(row["measure"], ours.game)
        size, interval = words.difference_text(row, ours.game)
        sides = {f"A: {ours.name}": scale.show(row["first"]), f"B: {theirs.name}": scale.show(row["second"])}
        rows.append(
            {"": scale.title, **sides, "B − A": size, tr("95% intervals"): interval, " ": words.verdict(row)}
        )
    print_table(rows)
    method = tr(
        "{deals} and {matches} under each, by {bots} bots, seed {seed}.",
        deals=trn("{count} deal", "{count} deals", deals),
        matches=trn("{count} match", "{count} matches", result.matches),
        bots=run.bots.name,
        seed=run.seed,
    )
    say("", words.changes_finding(result.changes), method)


@app.command()
def duel(
    first: Annotated[str, argument("BOT", "Such as basic, or basic:signals=false.")],
    second: Annotated[str, argument("BOT")],
    deals: Deals = 10_000,
    rules: RulesName = "rotterdam",
    settings: Settings = None,
    matches: Annotated[
        int, option("--matches", "Also play this many whole matches.", min=0, max=100_000)
    ] = 0,
    seed: Seed = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Set two bots against each other. Every deal is played twice, with the seats swapped."""
    from trickbook.pipelines.comparing import duel as duelling

    with working(tr("Comparing"), db, settings, workers, scheduler) as work:
        run = work.run(rules or "", (first, second), seed)
        result = duelling.duel(run, deals, matches, work.workers, work.progress)
    if as_json:
        print_json(asdict(result))
        return
    lead, low, high = (
        number(each, 2, signed=True) if isfinite(each) else "–"
        for each in (result.difference, result.low, result.high)
    )
    template = later("{first} against {second}: {lead} a deal (95% interval {low} to {high}).")
    say(tr(template, first=result.first, second=result.second, lead=lead, low=low, high=high))
    if result.deals_to_show:
        template = later(
            "The difference is real. At one table the better bot leads 19 times in 20 after {deals}."
        )
        say(tr(template, deals=trn("{count} deal", "{count} deals", result.deals_to_show)))
    else:
        say(tr("The difference could be chance."))
    if result.matches:
        wins, low, high = (
            percent(each or 0, 1)
            for each in (result.match_wins, result.match_wins_low, result.match_wins_high)
        )
        template = later("{first} wins {wins} of matches (95% interval {low} to {high}).")
        say(tr(template, first=result.first, wins=wins, low=low, high=high))
    say(
        trn(
            "{count} deal of {rules}, played twice, seed {seed}.",
            "{count} deals of {rules}, each played twice, seed {seed}.",
            deals,
            rules=result.rules,
            seed=run.seed,
        )
    )
