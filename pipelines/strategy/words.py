"""Advice as a player reads it."""

from collections.abc import Sequence

from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import SUIT_NAMES, SUIT_SYMBOLS, SUIT_WIDTH, SUITS, card_label, cards_in
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.engine.rules import Rules, game_of
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.strategy.advice import SEATS, Prospect, Question, is_worse

_SELDOM = 0.1
UNUSUAL_CALLS = later("The bots would hardly ever call like this, so the hands that come nearest were dealt.")


def score_digits(rules: Rules) -> int:
    """How many decimals a mean score needs."""
    return game_of(rules).scale.decimals


def contract_label(trump: int, bid: int | None) -> str:
    symbol = SUIT_SYMBOLS[trump]
    return f"{symbol} {tr(SUIT_NAMES[trump])}" if bid is None else left_to_right(f"{bid}{symbol}")


def choice_label(prospect: Prospect) -> str:
    return tr("pass") if prospect.trump is None else contract_label(SUITS.index(prospect.trump), prospect.bid)


def _ranks(hand: int, suit: int) -> str:
    """Such as `A 10 7`, or a dash for a void."""
    return " ".join(card_label(card)[:-1] for card in cards_in(hand) if card // SUIT_WIDTH == suit) or "–"


def question_text(question: Question) -> str:
    suits = (f"{SUIT_SYMBOLS[suit]}{_ranks(question.hand, suit)}" for suit in reversed(range(len(SUITS))))
    hand = left_to_right(", ".join(suit.replace(" ", "\u00a0") for suit in suits))
    parts = [tr("Hand: {hand}.", hand=hand), tr("Seat: {seat}.", seat=tr(SEATS[question.seat]))]
    if question.offered != UNKNOWN:
        parts.append(tr("Offered: {suit}.", suit=tr(SUIT_NAMES[question.offered])))
    if question.calls:
        parts.append(tr("Calls so far: {calls}.", calls=listed(map(call_label, question.calls))))
    return " ".join(parts)


def verdict(rules: Rules, prospects: Sequence[Prospect]) -> str:
    best, *others = prospects
    digits = score_digits(rules)
    if not game_of(rules).has_calls:
        says, others = (
            later("There is no call to make. The hand does best if trump is {choice}: {score} a deal."),
            [],
        )
    else:
        says = later("Best: {choice}, for an expected score of {score}.")
    parts = [tr(says, choice=choice_label(best), score=number(best.score, digits, signed=True))]
    if best.made is not None and best.contracts >= ENOUGH:
        parts.append(tr("The chance of making it is {chance}.", chance=chance_text(best.made)))
    elif best.bid is not None and best.contracts < _SELDOM * best.deals:
        parts.append(tr("The bots nearly always bid over it."))
    if close := [choice_label(each) for each in others if not is_worse(each, len(prospects))]:
        parts.append(tr("Too close to tell apart from it: {choices}.", choices=listed(close)))
    elif others:
        behind = number(others[0].behind, digits)
        parts.append(
            tr("Next comes {choice}, {behind} behind.", choice=choice_label(others[0]), behind=behind)
        )
    return " ".join(parts)


def advice_rows(rules: Rules, prospects: Sequence[Prospect]) -> list[dict[str, str]]:
    """A table of text, under headings."""
    rows = []
    for each in prospects:
        scores = (each.score, each.score_low, each.score_high)
        chances = [
            chance_text(share) for share in (each.made, each.made_low, each.made_high) if share is not None
        ]
        row = {
            tr("Choice"): choice_label(each),
            tr("Expected score"): _estimate(
                *(number(score, score_digits(rules), signed=True) for score in scores)
            ),
            tr("Chance of making it"): _estimate(*chances) if chances else "–",
        }
        if any(other.made_unopposed is not None for other in prospects):
            row[tr("Not outbid")] = percent(each.contracts / each.deals) if each.bid else "–"
            row[tr("Made if never outbid")] = (
                "–" if each.made_unopposed is None else chance_text(each.made_unopposed)
            )
        rows.append(row)
    return rows


def chance_text(share: float) -> str:
    """Rounding must not turn a chance into a certainty."""
    return percent(share, int(0 < share < 0.005 or 0.995 <= share < 1))


def _estimate(value: str, low: str, high: str) -> str:
    interval = tr("{low} to {high}", low=low, high=high)
    return f"{value} ({interval})"
