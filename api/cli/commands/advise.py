from typing import Annotated

import typer

from trickbook.cli.options import AsJson, Database, RulesName, Settings, app, chosen_rules
from trickbook.cli.output import print_json, print_rows, say, tell
from trickbook.engine.errors import IllegalError, UnreadableError, UsageError
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.store.database import Store


@app.command()
def advise(
    hand: Annotated[
        list[str], typer.Argument(metavar="HAND", help='Your cards, such as "JH 9H AH 7H AS TS 8C 7D".')
    ],
    rules: RulesName = None,
    settings: Settings = None,
    seat: Annotated[
        str, typer.Option("--seat", metavar="SEAT", help="forehand, second, third or dealer; or 0 to 3.")
    ] = "",
    calls: Annotated[
        str,
        typer.Option("--calls", metavar="CALLS", help='From forehand on, such as "7 pass". Default: passes.'),
    ] = "",
    offered: Annotated[
        str, typer.Option("--offered", metavar="SUIT", help="The suit on offer, if any.")
    ] = "",
    trump: Annotated[
        str, typer.Option("--trump", metavar="SUIT", help="For a card: trump, if the calls do not tell.")
    ] = "",
    plays: Annotated[
        str | None,
        typer.Option(
            "--plays", metavar="CARDS", help='The cards played so far. "" or none asks for the opening lead.'
        ),
    ] = None,
    score: Annotated[
        str,
        typer.Option("--score", metavar="US,THEM[,DEAL]", help="Aim at winning the match from this score."),
    ] = "",
    bots: Annotated[
        str, typer.Option("--bots", metavar="BOTS", help="The table: careful, usual or bold; or a bot.")
    ] = "usual",
    deals: Annotated[int | None, typer.Option("--deals", help="How often to deal the other hands.")] = None,
    seed: Annotated[int, typer.Option("--seed", help="Decides the other hands.")] = 1,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """What to call, or which card to play. The rules default to rotterdam, or tarneeb for a longer hand."""
    from trickbook.operations import written_out
    from trickbook.pipelines.simulation.jobs import choose_seed
    from trickbook.pipelines.strategy import advice as advising
    from trickbook.pipelines.strategy import words
    from trickbook.pipelines.strategy.question import ask, usual_rules

    cards = " ".join(hand)
    try:
        chosen = chosen_rules(Store.at(db), rules or usual_rules(cards), settings)
        bots = written_out(Store.at(db), bots)
        question = ask(chosen, cards, seat, calls, offered, trump=trump, plays=plays, score=score, bots=bots)
    except (UnreadableError, IllegalError) as error:
        raise UsageError(str(error)) from None
    advice = advising.advise(question, choose_seed(seed), deals)
    if as_json:
        if not advice.usual_calls:
            tell(tr(words.UNUSUAL_CALLS))
        print_json(advising.as_json(question, advice, seed))
        return
    say(
        "\n".join(
            [
                words.question_text(question),
                "",
                words.headline(question, advice),
                *words.reasons(question, advice),
                "",
            ]
        )
    )
    print_rows(words.advice_rows(question, advice), as_json=False)
    method = later("{rules}, from up to {deals} deals played by the bots {bots}, with 95% intervals.")
    say("\n" + tr(method, rules=chosen.title, deals=number(advice.deals), bots=question.bots.name))
