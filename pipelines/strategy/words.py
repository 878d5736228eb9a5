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
    parse_cards,
)
from trickbook.engine.core.records import UNKNOWN
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.engine.state import State
from trickbook.pipelines.strategy.advice import Advice, Rival
from trickbook.pipelines.strategy.choice_ranking import COMFORTABLE
from trickbook.pipelines.strategy.measure import is_negligible
from trickbook.pipelines.strategy.prospect import BLUFF, LIKELY, SACRIFICE, Prospect
from trickbook.pipelines.strategy.question import SEATS, AdviceRequest, may_choose_later
from trickbook.pipelines.wording import points, with_or

UNUSUAL_CALLS = later(
    "Hardly any deal fits all that has happened, so the hands that come nearest were dealt."
)
GAMBLES = {SACRIFICE: later("sacrifice"), BLUFF: later("bluff")}
_AT_TABLE = {
    "careful": later("At a careful table, {choice} is better."),
    "usual": later("At a usual table, {choice} is better."),
    "bold": later("At a bold table, {choice} is better."),
}
_MOST_NAMED = 4
_FLATTERED = 0.08  # a bid's chance is said to depend on its standing if that adds this much


def contract_label(trump: int, bid: int | None = None) -> str:
    symbol = SUIT_SYMBOLS[trump]
    return f"{symbol} {tr(SUIT_NAMES[trump])}" if bid in (None, UNKNOWN) else left_to_right(f"{bid}{symbol}")


def move_text(state: State, move: int) -> str:
    """A card, a call or the trump that is named, whichever the deal is waiting for."""
    if state.is_naming_trump:
        return contract_label(move, None)
    return left_to_right(card_label(move) if state.is_playing else call_label(move))


def choice_label(prospect: Prospect) -> str:
    if prospect.card:
        return left_to_right(card_label(parse_card(prospect.card)))
    return tr("pass") if prospect.trump is None else contract_label(SUITS.index(prospect.trump), prospect.bid)


def choice_phrase(prospect: Prospect) -> str:
    """As it stands inside a sentence."""
    return tr("a pass") if prospect.call == "pass" else choice_label(prospect)


def _equals(prospect: Prospect) -> list[str]:
    return [left_to_right(card_label(card)) for card in parse_cards(prospect.equal_cards or "")]


def _ranks(hand: int, suit: int) -> str:
    """Such as `A 10 7`, or a dash for a void."""
    return " ".join(card_label(card)[:-1] for card in cards_in(hand) if card // SUIT_WIDTH == suit) or "–"


def question_text(question: AdviceRequest) -> str:
    state, table = question.state, question.state.table
    suits = (
        f"{SUIT_SYMBOLS[suit]}{_ranks(state.held(state.turn), suit)}" for suit in reversed(range(len(SUITS)))
    )
    # Without line breaks, which would scramble the hand in right-to-left text.
    hand = left_to_right(", ".join(suits).replace(" ", "\u00a0"))
    parts = [tr("As {seat}, you hold {hand}.", seat=tr(SEATS[state.turn]), hand=hand)]
    if state.is_playing:
        parts.append(_contract_sentence(state))
        if table.trick:
            cards = listed(left_to_right(card_label(card)) for _, card in state.last_trick)
            parts.append(tr("On the table: {cards}.", cards=cards))
    elif table.offered != UNKNOWN:
        parts.append(tr("Offered: {suit}.", suit=tr(SUIT_NAMES[table.offered])))
    return " ".join([*parts, *setting_sentences(question)])


def _contract_sentence(state: State) -> str:
    table = state.table
    if not game_of(state.rules).has_calls:
        says = later("Trump is {contract}.")
    elif table.maker == state.turn:
        says = later("You are playing {contract}.")
    elif table.maker == state.turn ^ 2:
        says = later("Your partner is playing {contract}.")
    else:
        says = later("You defend against {contract}, played by {seat}.")
    contract = contract_label(int(table.trump), None if table.bid == UNKNOWN else int(table.bid))
    return tr(says, contract=contract, seat=tr(SEATS[table.maker]))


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
        bolder = advice.gamble and advice.gamble.prospect
        if question.for_match and bolder and bolder.gamble == SACRIFICE:  # the match may depend on it
            return tr("Pass, or sacrifice with {choice}.", choice=choice_label(bolder))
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
    equals, risk = _equals(chosen), _risk(question, advice, chosen)
    parts = [
        tr("{cards} would come to the same.", cards=with_or(equals)) if equals else "",
        risk or _chance(question, advice, chosen),
        tr("With that trump your side takes {tricks} tricks on average.", tricks=number(chosen.tricks, 1))
        if chosen.tricks
        else "",
        _outlook(question, chosen),
        _comparison(question, advice, chosen, pass_is_named=bool(risk)),
        *(_gamble(question, advice.gamble) if advice.gamble else ()),
        *(tr(_AT_TABLE[table], choice=choice_phrase(each)) for table, each in advice.other_tables.items()),
        "" if advice.usual_calls else tr(UNUSUAL_CALLS),
    ]
    return [part for part in parts if part]


def _risk(question: AdviceRequest, advice: Advice, chosen: Prospect) -> str:
    """For a doubtful contract that is still better than a pass, where there is no auction."""
    passing = next((each for each in advice.alternatives if each.prospect.call == "pass"), None)
    if question.rules.has_bids or not (passing and passing.is_clear) or chosen.chance >= COMFORTABLE:
        return ""
    return tr(
        "You go nat {risk} of the time, but a pass costs {cost} more.",
        risk=chance_text(1 - chosen.chance),
        cost=amount(question, passing.cost.value),
    )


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
            "The bid stands {share} of the time, and then the chance of making it is {chance}.",
            share=chance_text(chosen.contracts / chosen.deals),
            chance=chance_text(chosen.chance),
        )
    if chosen.trump:
        return tr("The chance of making it is {chance}.", chance=chance_text(chosen.chance))
    contracts = [each for each in advice.prospects if each.trump]
    return _why_pass(state, max(contracts, key=lambda each: each.chance)) if contracts else ""


def _why_pass(state: State, safest: Prospect) -> str:
    choice = choice_label(safest)
    if safest.chance < LIKELY:
        says = later("Even your safest contract, {choice}, has a chance of only {chance}.")
        return tr(says, choice=choice, chance=_under_half(safest.chance))
    if state.table.maker == state.turn ^ 2:
        why = tr("Leave the contract to your partner.")
    elif may_choose_later(state):
        why = tr("If all four pass, your team may name any suit.")
    else:
        why = tr("You do as well or better by defending.")
    says = later("Your safest contract is {choice}, with a chance of {chance}.")
    return f"{why} {tr(says, choice=choice, chance=chance_text(safest.chance))}"


def _under_half(chance: float) -> str:
    """A chance that is called too low must not be rounded up to 50%."""
    return chance_text(min(chance, LIKELY - 0.01))


def _outlook(question: AdviceRequest, chosen: Prospect) -> str:
    if question.for_match:
        return tr("Your chance of winning the match is then {chance}.", chance=chance_text(chosen.score))
    if chosen.score_low <= 0 <= chosen.score_high or not round(chosen.score, _digits(question)):
        return tr("On average the deal ends about level.")
    if chosen.score > 0:
        return tr("On average you win the deal by {points}.", points=amount(question, chosen.score))
    return tr("On average you lose the deal by {points}.", points=amount(question, -chosen.score))


def _comparison(question: AdviceRequest, advice: Advice, chosen: Prospect, *, pass_is_named: bool) -> str:
    if len(advice.prospects) == 1:
        return "" if chosen.equal_cards else tr("There is no other choice.")
    close = [each for each in advice.alternatives if is_negligible(question, each.cost)]
    if len(close) == len(advice.prospects) - 1:
        return tr("It hardly matters: the other choices do about as well.")
    if close and close[0].cost.value < 0:
        says = later("It is the natural choice, and at most {cost} behind {choice}.")
        cost = amount(question, -close[0].cost.low)
        return tr(says, cost=cost, choice=choice_phrase(close[0].prospect))
    if close:
        return _about_as_good(chosen, [each.prospect for each in close])
    second = next(iter(advice.alternatives), None)
    if second is None or (pass_is_named and second.prospect.call == "pass"):
        return ""
    if not second.is_clear or second.cost.value <= 0:
        return tr("It is a close call between this and {choice}.", choice=choice_phrase(second.prospect))
    says = later("Next best is {choice}, which costs {cost}.")
    return tr(says, choice=choice_phrase(second.prospect), cost=amount(question, second.cost.value))


def _about_as_good(chosen: Prospect, others: list[Prospect]) -> str:
    if all(each.bid and each.trump == chosen.trump for each in others):
        bids = sorted(each.bid or 0 for each in (chosen, *others))
        return tr("A bid of {bids} scores about the same.", bids=with_or(list(map(number, bids))))
    choices = [choice_phrase(each) for each in others[:_MOST_NAMED]]
    return tr("You do about as well with {choices}.", choices=with_or(choices))


def _gamble(question: AdviceRequest, gamble: Rival) -> list[str]:
    bolder = gamble.prospect
    if bolder.card:
        says = later("{choice} would gain {gain}, but it is a bluff: it works only if the makers misread it.")
    elif bolder.trump is None:
        says = later(
            "A pass would gain {gain}, but it is a bluff: it works only if the opponents bid and fail."
        )
    elif bolder.gamble == SACRIFICE:
        says = later(
            "A bolder bid, {choice}, would gain {gain}. It is a sacrifice: you make it only {chance} of the time."
        )
    else:
        says = later(
            "A bolder bid, {choice}, would gain {gain}. It is a bluff: you make it only {chance} of the time, "
            "and it works only if the others believe it."
        )
    gain = amount(question, -gamble.cost.value)
    sentence = tr(says, choice=choice_label(bolder), gain=gain, chance=_under_half(bolder.chance))
    return [sentence, *(bold_bidding(question) if bolder.bid else ())]


def bold_bidding(question: AdviceRequest) -> list[str]:
    """Why bolder bids gain, where the scoring is the reason."""
    if question.rules.options.get("scoring") != "difference":
        return []
    return [tr("Under this scoring a failed bid costs little, so bold bidding pays.")]


def measure_title(question: AdviceRequest) -> str:
    return tr("Chance of winning the match") if question.for_match else tr("Expected score")


def _digits(question: AdviceRequest) -> int:
    return 1 if question.for_match else game_of(question.rules).scale.decimals


def amount(question: AdviceRequest, size: float) -> str:
    """A difference with its unit, and with a decimal more if it would else read as nothing."""
    size, digits = size * (100 if question.for_match else 1), _digits(question)
    digits += round(size, digits) == 0
    if question.for_match:
        return tr("{number} percentage points", number=number(size, digits))
    return points(size, digits)


def _score_text(question: AdviceRequest, score: float) -> str:
    digits = _digits(question)
    if question.for_match:
        return chance_text(score, digits)
    return number(score, digits, signed=bool(round(score, digits)))


def marked_label(advice: Advice, prospect: Prospect) -> str:
    """The choice with its equals, and whether it is recommended, a sacrifice or a bluff."""
    label = choice_label(prospect)
    label = left_to_right(" ".join([label, *_equals(prospect)])) if prospect.card else label
    mark = tr("recommended") if prospect == advice.recommended else tr(GAMBLES.get(prospect.gamble or "", ""))
    return tr("{choice} ({mark})", choice=label, mark=mark) if mark else label


def advice_rows(question: AdviceRequest, advice: Advice) -> list[dict[str, str]]:
    """A table of text, under headings."""
    rows, unit, digits = [], 100 if question.for_match else 1, _digits(question)
    has_bids = any(each.tricks for each in advice.prospects)
    for each in advice.prospects:
        row = {tr("Choice"): marked_label(advice, each)}
        if advice.recommended:
            cost = number(unit * each.behind, digits)
            cost = _plus_or_minus(cost, unit * (each.behind_high - each.behind), digits)
            row[tr("Behind the best")] = "–" if each == advice.prospects[0] else cost
        error = unit * max(each.score_high - each.score, each.score - each.score_low)
        row[measure_title(question)] = _plus_or_minus(_score_text(question, each.score), error, digits)
        of_makers = each.card and not game_of(question.rules).goal
        row[tr("Contract made") if of_makers else tr("Chance of making it")] = _made_cell(each)
        rows.append(row | (_auction_cells(each) if has_bids else {}))
    return rows


def _made_cell(prospect: Prospect) -> str:
    made, low, high = prospect.made, prospect.made_low, prospect.made_high
    if made is None or low is None or high is None:
        return "–"
    return _plus_or_minus(chance_text(made), max(1, 100 * max(high - made, made - low)), 0)


def _auction_cells(prospect: Prospect) -> dict[str, str]:
    unopposed = prospect.made_unopposed
    return {
        tr("Not outbid"): percent(prospect.contracts / prospect.deals) if prospect.bid else "–",
        tr("Made if never outbid"): "–" if unopposed is None else chance_text(unopposed),
    }


def chance_text(share: float, digits: int = 0) -> str:
    """Rounding must not turn a chance into a certainty."""
    if 0 < share < 1:
        return percent(min(max(share, 0.001), 0.999), digits if 0.005 < share < 0.995 else 1)
    return percent(share)


def _plus_or_minus(figure: str, error: float, digits: int) -> str:
    return left_to_right(f"{figure}\u00a0±\u00a0{number(error, digits)}")
