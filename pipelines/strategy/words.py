"""Advice as a player reads it."""

from trickbook.engine.core.calls import call_label
from trickbook.engine.core.cards import (
    SUIT_NAMES,
    SUIT_SYMBOLS,
    SUIT_WIDTH,
    SUITS,
    card_label,
    cards_in,
    parse_card,
)
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.engine.state import State
from trickbook.pipelines.strategy.advice import Advice
from trickbook.pipelines.strategy.choice_ranking import LIKELY, may_choose_later
from trickbook.pipelines.strategy.prospect import BLUFF, SACRIFICE, Prospect
from trickbook.pipelines.strategy.question import SEATS, AdviceRequest

UNUSUAL_CALLS = later(
    "Hardly any deal fits all that has happened, so the hands that come nearest were dealt."
)
GAMBLES = {SACRIFICE: later("sacrifice"), BLUFF: later("bluff")}
_AT_TABLE = {
    "careful": later("At a careful table the advice changes: {choice}."),
    "usual": later("At a usual table the advice changes: {choice}."),
    "bold": later("At a bold table the advice changes: {choice}."),
}
_MOST_NAMED = 4
_FLATTERED = 0.08  # a bid that stands only against weak hands has a chance that is this much better


def contract_label(trump: int, bid: int | None) -> str:
    symbol = SUIT_SYMBOLS[trump]
    return f"{symbol} {tr(SUIT_NAMES[trump])}" if bid is None else left_to_right(f"{bid}{symbol}")


def choice_label(prospect: Prospect) -> str:
    if prospect.card:
        return left_to_right(card_label(parse_card(prospect.card)))
    return tr("pass") if prospect.trump is None else contract_label(SUITS.index(prospect.trump), prospect.bid)


def _ranks(hand: int, suit: int) -> str:
    """Such as `A 10 7`, or a dash for a void."""
    return " ".join(card_label(card)[:-1] for card in cards_in(hand) if card // SUIT_WIDTH == suit) or "–"


def question_text(question: AdviceRequest) -> str:
    state, table = question.state, question.state.table
    suits = (
        f"{SUIT_SYMBOLS[suit]}{_ranks(state.held(state.turn), suit)}" for suit in reversed(range(len(SUITS)))
    )
    hand = left_to_right(", ".join(suit.replace(" ", "\u00a0") for suit in suits))
    parts = [tr("Hand: {hand}.", hand=hand), tr("Seat: {seat}.", seat=tr(SEATS[state.turn]))]
    if state.is_playing:
        contract = contract_label(int(table.trump), None if table.bid == UNKNOWN else int(table.bid))
        parts.append(tr("Contract: {contract}, by {name}.", contract=contract, name=tr(SEATS[table.maker])))
        if table.trick:
            cards = listed(left_to_right(card_label(card)) for _, card in state.last_trick)
            parts.append(tr("On the table: {cards}.", cards=cards))
    elif table.offered != UNKNOWN:
        parts.append(tr("Offered: {suit}.", suit=tr(SUIT_NAMES[table.offered])))
    return " ".join([*parts, *setting_sentences(question)])


def setting_sentences(question: AdviceRequest) -> list[str]:
    """The calls and the match score, as far as there are any."""
    state, parts = question.state, []
    if state.calls and not state.is_playing:
        parts.append(tr("Calls so far: {calls}.", calls=listed(call_label(call) for _, call in state.calls)))
    return parts + ([score_text(question)] if question.for_match else [])


def score_text(question: AdviceRequest) -> str:
    table, us = question.state.table, question.state.turn & 1
    totals = {"ours": number(table.totals[us]), "theirs": number(table.totals[1 - us])}
    if question.rules.options["target"]:
        return tr("You have {ours}, and they have {theirs}.", **totals)
    return tr(
        "In deal {deal} you have {ours}, and they have {theirs}.", deal=table.deals_played + 1, **totals
    )


def headline(question: AdviceRequest, advice: Advice) -> str:
    if (chosen := advice.recommended) is None:
        return tr("There is no call to make.")
    if chosen.card:
        says = later("Play {choice}.") if question.state.table.trick else later("Lead {choice}.")
    elif chosen.trump is None:
        best = advice.prospects[0]
        if question.for_match and best.gamble == SACRIFICE:  # the match may hang on it
            return tr("Pass, or sacrifice with {choice}.", choice=choice_label(best))
        says = later("Pass.")
    elif chosen.call and chosen.bid:
        says = later("Bid {bid}, with {suit} as trump.")
    else:
        says = later("Play, with {suit} as trump.") if chosen.call == "play" else later("Make {suit} trump.")
    suit = contract_label(SUITS.index(chosen.trump), None) if chosen.trump else ""
    return tr(says, choice=choice_label(chosen), bid=chosen.bid, suit=suit)


def reasons(question: AdviceRequest, advice: Advice) -> list[str]:
    """The sentences under the headline."""
    if (chosen := advice.recommended) is None:
        best = advice.prospects[0]
        return [
            tr("The hand does best if trump is {choice}.", choice=choice_label(best)),
            _chance(question, advice, best),
            _outlook(question, best),
        ]
    parts = [
        _chance(question, advice, chosen),
        _outlook(question, chosen),
        _comparison(question, advice, chosen),
    ]
    if gamble := next((each for each in advice.prospects if each.gamble), None):
        parts.append(_gamble(question, gamble, chosen))
    parts += [tr(_AT_TABLE[table], choice=choice_label(each)) for table, each in advice.other_tables.items()]
    return [part for part in (*parts, "" if advice.usual_calls else tr(UNUSUAL_CALLS)) if part]


def _chance(question: AdviceRequest, advice: Advice, chosen: Prospect) -> str:
    state = question.state
    if goal := game_of(question.rules).goal:
        return tr(
            "Your chance of reaching {goal} points is {chance}.", goal=goal, chance=chance_text(chosen.chance)
        )
    if chosen.card and chosen.made is not None:
        if state.table.maker & 1 == state.turn & 1:
            return tr("The chance of making it is {chance}.", chance=chance_text(chosen.made))
        return tr("The chance of defeating the contract is {chance}.", chance=chance_text(1 - chosen.made))
    if chosen.made_unopposed is not None and chosen.chance > chosen.made_unopposed + _FLATTERED:
        return tr(
            "If the bid stands, which it does {share} of the time, the chance of making it is {chance}.",
            share=chance_text(chosen.contracts / chosen.deals),
            chance=chance_text(chosen.chance),
        )
    if chosen.trump:
        return tr("The chance of making it is {chance}.", chance=chance_text(chosen.chance))
    contracts = [each for each in advice.prospects if each.trump]
    return _why_pass(state, max(contracts, key=lambda each: each.chance)) if contracts else ""


def _why_pass(state: State, safest: Prospect) -> str:
    values = {"choice": choice_label(safest), "chance": chance_text(safest.chance)}
    if safest.chance < LIKELY:
        return tr("Even your safest contract, {choice}, has a chance of only {chance}.", **values)
    if state.table.maker == state.turn ^ 2:
        why = tr("Leave the contract to your partner.")
    elif may_choose_later(state):
        why = tr("If all four pass, your team may name any suit.")
    else:
        why = tr("You do as well or better by defending.")
    return f"{why} {tr('Your safest contract is {choice}, with a chance of {chance}.', **values)}"


def _outlook(question: AdviceRequest, chosen: Prospect) -> str:
    if question.for_match:
        return tr("Your chance of winning the match is then {chance}.", chance=chance_text(chosen.score))
    if chosen.call == "pass":
        says = later("After a pass, expect a score of {score}, yours less theirs.")
    else:
        says = later("Expect a score of {score}, yours less theirs.")
    return tr(says, score=_figure(question, chosen.score))


def _comparison(question: AdviceRequest, advice: Advice, chosen: Prospect) -> str:
    if len(advice.prospects) == 1:
        return tr("There is no other choice.")
    if len(advice.close) == len(advice.prospects) - 1:
        return tr("It hardly matters: the other choices do about as well.")
    if advice.close:
        return tr("About as good: {choices}.", choices=listed(map(choice_label, advice.close[:_MOST_NAMED])))
    may_pass = any(each.call == "pass" for each in advice.prospects)
    honest = (each for each in advice.prospects if not (may_pass and each.trump and each.chance < LIKELY))
    if runner_up := next((each for each in honest if each.score < chosen.score), None):
        behind = _gap(question, chosen.score - runner_up.score)
        return tr("Next comes {choice}, {behind} behind.", choice=choice_label(runner_up), behind=behind)
    return ""


def _gamble(question: AdviceRequest, gamble: Prospect, chosen: Prospect) -> str:
    if gamble.card:
        says = later(
            "{choice} would do {gain} better, but that is a bluff: it relies on the makers misreading it."
        )
    elif gamble.trump is None:
        says = later(
            "A pass would do {gain} better, but that is a bluff: it relies on the opponents taking a contract and failing."
        )
    elif gamble.gamble == SACRIFICE:
        says = later(
            "{choice} would do {gain} better, but that is a sacrifice: it is made {chance} of the time, "
            "and relies on a failure costing less than a pass."
        )
    else:
        says = later(
            "{choice} would do {gain} better, but that is a bluff: it is made {chance} of the time, "
            "and relies on the others believing it."
        )
    gain = _gap(question, gamble.score - chosen.score)
    return tr(says, choice=choice_label(gamble), gain=gain, chance=chance_text(gamble.chance))


def measure_title(question: AdviceRequest) -> str:
    return tr("Chance of winning the match") if question.for_match else tr("Expected score")


def _figure(question: AdviceRequest, score: float) -> str:
    digits = game_of(question.rules).scale.decimals
    return (
        chance_text(score, 1)
        if question.for_match
        else number(score, digits, signed=bool(round(score, digits)))
    )


def _gap(question: AdviceRequest, gap: float) -> str:
    """With a decimal more if it would else read as nothing."""
    digits, size = (1, 100 * gap) if question.for_match else (game_of(question.rules).scale.decimals, gap)
    text = number(size, digits + (round(size, digits) == 0))
    return tr("{number} percentage points", number=text) if question.for_match else text


def marked_label(advice: Advice, prospect: Prospect) -> str:
    """The choice, and whether it is recommended, a sacrifice or a bluff."""
    mark = tr("recommended") if prospect == advice.recommended else tr(GAMBLES.get(prospect.gamble or "", ""))
    return (
        tr("{choice} ({mark})", choice=choice_label(prospect), mark=mark) if mark else choice_label(prospect)
    )


def advice_rows(question: AdviceRequest, advice: Advice) -> list[dict[str, str]]:
    """A table of text, under headings."""
    rows = []
    for each in advice.prospects:
        scores = (_figure(question, score) for score in (each.score, each.score_low, each.score_high))
        chances = [
            chance_text(share) for share in (each.made, each.made_low, each.made_high) if share is not None
        ]
        row = {
            tr("Choice"): marked_label(advice, each),
            measure_title(question): _estimate(*scores),
            tr("Contract made")
            if each.card and not game_of(question.rules).goal
            else tr("Chance of making it"): _estimate(*chances) if chances else "–",
        }
        if any(other.made_unopposed is not None for other in advice.prospects):
            row[tr("Not outbid")] = percent(each.contracts / each.deals) if each.bid else "–"
            row[tr("Made if never outbid")] = (
                "–" if each.made_unopposed is None else chance_text(each.made_unopposed)
            )
        rows.append(row)
    return rows


def chance_text(share: float, digits: int = 0) -> str:
    """Rounding must not turn a chance into a certainty."""
    if 0 < share < 1:
        return percent(min(max(share, 0.001), 0.999), digits if 0.005 < share < 0.995 else 1)
    return percent(share)


def _estimate(value: str, low: str, high: str) -> str:
    interval = tr("{low} to {high}", low=low, high=high)
    return f"{value} ({interval})"
