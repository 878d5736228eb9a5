from typing import Annotated

import typer

from trickbook.dashboard.cli.options import AsJson, Database, RulesName, Settings, app, chosen_rules
from trickbook.dashboard.cli.output import print_json, print_rows, say, tell
from trickbook.engine.core.cards import parse_cards
from trickbook.engine.errors import IllegalError, UnreadableError, UsageError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.language import number, tr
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
    deals: Annotated[int | None, typer.Option("--deals", help="How often to deal the other hands.")] = None,
    seed: Annotated[int, typer.Option("--seed", help="Decides the other hands.")] = 1,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Which trump, and whether or how high to bid. The rules default to rotterdam, or tarneeb for a longer hand."""
    from trickbook.engine.core.calls import call_text
    from trickbook.pipelines.simulation.playing import choose_seed
    from trickbook.pipelines.strategy import advice as advising
    from trickbook.pipelines.strategy.words import UNUSUAL_CALLS, advice_rows, question_text, verdict

    cards = " ".join(hand)
    try:
        chosen = chosen_rules(Store.at(db), rules or _usual_rules(cards), settings)
        question = advising.ask(chosen, cards, seat, calls, offered)
    except (UnreadableError, IllegalError) as error:
        raise UsageError(str(error)) from None
    advice = advising.advise(question, choose_seed(seed), deals)
    if not advice.usual_calls:
        tell(tr(UNUSUAL_CALLS))
    if as_json:
        about = {"rules": chosen.name, "seat": question.seat, "calls": list(map(call_text, question.calls))}
        drawn = {"seed": seed, "deals": advice.deals, "usual_calls": advice.usual_calls}
        print_json(about | drawn | {"choices": [each._asdict() for each in advice.prospects]})
        return
    say(f"{question_text(question)}\n{verdict(chosen, advice.prospects)}\n")
    print_rows(advice_rows(chosen, advice.prospects), as_json=False)
    say(
        "\n"
        + tr(
            "{rules}, from {deals} deals played by basic bots, with 95% intervals. A score is yours less theirs.",
            rules=chosen.title,
            deals=number(advice.deals),
        )
    )


def _usual_rules(cards: str) -> str:
    """Those of the first game whose hands come nearest in size."""
    size = len(parse_cards(cards))
    return min(GAMES.values(), key=lambda game: abs(game.tricks - size)).default_preset
