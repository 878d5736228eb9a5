"""A deal under review, as a player reads it."""

from collections.abc import Iterable

from trickbook.engine.core.cards import card_label
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import isolated, later, left_to_right, listed, tr
from trickbook.engine.public import Roem
from trickbook.engine.state import State
from trickbook.pipelines.review.calls import JudgedCall
from trickbook.pipelines.review.deal_review import JudgedCard
from trickbook.pipelines.review.positions import NamedDeal
from trickbook.pipelines.stats.measures import ROEM_KINDS
from trickbook.pipelines.strategy.words import GAMBLES, chance_text, choice_label, contract_label
from trickbook.pipelines.wording import points

# Clockwise from seat 0. Guides and links of earlier releases hold these as players' names, in their author's language.
_COMPASS = {
    later("South"): ("Zuid", "جنوب"),
    later("West"): ("West", "غرب"),
    later("North"): ("Noord", "شمال"),
    later("East"): ("Oost", "شرق"),
}


def seat_name(rules: Rules, seat: int, name: str | None = None) -> str:
    """A player without a name goes by the compass, in the reader's language."""
    point = list(_COMPASS)[seat if game_of(rules).clockwise else -seat]
    return name if name and name not in (point, *_COMPASS[point]) else tr(point)


def player_name(named: NamedDeal, seat: int) -> str:
    return isolated(seat_name(named.rules, seat, named.players[seat]))


def team_name(named: NamedDeal, team: int) -> str:
    return f"{player_name(named, team)} & {player_name(named, team + 2)}"


def cards_text(cards: Iterable[int]) -> str:
    return listed(left_to_right(card_label(card)) for card in cards)


def contract_text(named: NamedDeal) -> str:
    deal = named.deal
    if deal.passed:
        return tr("Everyone passed.")
    contract = contract_label(deal.trump, deal.bid)
    return tr("Contract: {contract}, by {name}.", contract=contract, name=player_name(named, int(deal.maker)))


def played_text(named: NamedDeal, index: int, seat: int, card: int) -> str:
    values = {"trick": index // 4 + 1, "name": player_name(named, seat), "card": cards_text([card])}
    return tr("Trick {trick}: {name} plays {card}.", **values)


def question(state: State) -> str:
    """What a problem asks of the player in turn."""
    if state.is_playing:
        return tr("Which card do you play?") if state.table.trick else tr("What do you lead?")
    return tr("What do you call?") if state.is_calling else tr("Which suit do you make trump?")


def roem_text(roem: Roem) -> str:
    return tr(
        "{points} roem ({kinds})",
        points=roem.points,
        kinds=listed(tr(ROEM_KINDS[kind]) for kind in roem.kinds),
    )


def trick_text(winner: str, roem: Roem) -> str:
    if roem.points:
        return tr("{name} takes the trick, with {roem}.", name=winner, roem=roem_text(roem))
    return tr("{name} takes the trick.", name=winner)


def call_verdict(named: NamedDeal, judged: JudgedCall) -> str:
    if judged.choices == 1:
        says = tr("There was no choice.")
    elif judged.cost:
        says = tr(
            "Another call was better, by {cost} on average: {choice}.",
            choice=choice_label(judged.best),
            cost=points(judged.cost),
        )
    elif judged.made.gamble:
        says = later("A {gamble} that pays against these bots. The plain call was: {choice}.")
        says = tr(says, gamble=tr(GAMBLES[judged.made.gamble]), choice=choice_label(judged.best))
    else:
        says = tr("Right, on what the player could see.")
    if judged.made.made is None:
        return says
    return " ".join([tr("The chance of making it was {chance}.", chance=chance_text(judged.made.made)), says])


def card_verdict(judged: JudgedCard) -> str:
    if not judged.cost:
        return tr("No card was better.")
    return tr(
        "With open cards that cost {cost}. Best: {cards}.",
        cost=points(judged.cost),
        cards=cards_text(judged.best),
    )
