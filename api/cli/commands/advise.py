from typing import Annotated

from trickbook.cli.options import AsJson, Database, RulesName, Settings, app, argument, option
from trickbook.cli.output import print_json, print_table, say, tell
from trickbook.engine.errors import IllegalError, UnreadableError, UsageError
from trickbook.engine.language import later, number, tr
from trickbook.pipelines.store.database import Store


@app.command()
def advise(
    hand: Annotated[list[str], argument("HAND", 'Your cards, such as "JH 9H AH 7H AS TS 8C 7D".')],
    rules: RulesName = None,
    settings: Settings = None,
    seat: Annotated[str, option("--seat SEAT", "forehand, second, third or dealer; or 0 to 3.")] = "",
    calls: Annotated[
        str, option("--calls CALLS", 'From forehand on, such as "7 pass". Default: passes.')
    ] = "",
    offered: Annotated[str, option("--offered SUIT", "The suit on offer, if any.")] = "",
    trump: Annotated[str, option("--trump SUIT", "For a card: trump, if the calls do not tell.")] = "",
    plays: Annotated[
        str | None, option("--plays CARDS", 'The cards played so far. "" or none asks for the opening lead.')
    ] = None,
    score: Annotated[str, option("--score US,THEM[,DEAL]", "Aim at winning the match from this score.")] = "",
    bots: Annotated[str, option("--bots BOTS", "The table: careful, usual or bold; or a bot.")] = "usual",
    deals: Annotated[int | None, option("--deals", "How often to deal the other hands.")] = None,
    seed: Annotated[int, option("--seed", "Decides the other hands.")] = 1,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """What to call, or which card to play. The rules default to rotterdam, or tarneeb for a longer hand."""
    from trickbook.operations import Operations
    from trickbook.pipelines.simulation.jobs import choose_seed
    from trickbook.pipelines.strategy import advice as advising
    from trickbook.pipelines.strategy import words

    try:
        question = Operations(Store.at(db), settings).question(
            hand,
            rules,
            seat=seat,
            calls=calls,
            offered=offered,
            trump=trump,
            plays=plays,
            score=score,
            bots=bots,
        )
    except (UnreadableError, IllegalError) as error:
        raise UsageError(str(error)) from None
    advice = advising.advise(question, choose_seed(seed), deals)
    if as_json:
        if not advice.usual_calls:
            tell(tr(words.UNUSUAL_CALLS))
        print_json(advising.as_json(question, advice, seed))
        return
    say(words.question_text(question), "")
    say(words.headline(question, advice), *words.reasons(question, advice), "")
    print_table(words.advice_rows(question, advice))
    method = later("{rules}, from up to {deals} deals played by the bots {bots}, with 95% intervals.")
    say("", tr(method, rules=question.rules.title, deals=number(advice.deals), bots=question.bots.name))
