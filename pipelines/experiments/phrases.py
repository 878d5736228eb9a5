"""Conditions and choices in a player's words, for verdicts, captions and the rules of a playbook."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from trickbook.engine.language import later, listed, number, tr, trc
from trickbook.pipelines.experiments import feature_phrases as said
from trickbook.pipelines.experiments.feature_phrases import Counted, Slot
from trickbook.pipelines.wording import with_and, with_or
from trickbook.pipelines.words.conditions import FAR, Bounds, Condition, allowed_words, by_feature
from trickbook.pipelines.words.vocabulary import CALLS, CHOICES, FEATURES, SUIT_AT_HAND

_OPENINGS = {
    Slot.AS: later("as {who}"),
    Slot.WITH: later("with {cards}"),
    Slot.WITHOUT: later("without {cards}"),
    Slot.WHEN: later("when {facts}"),
}
_ABOUT_THE_TRICK = {"led", "winning", "winning_card", "safe", "can_win", "points", "roem_open", "roem_cost"}
# Holding such a card is not enough once a suit has been led.
_HELD_BACK_BY_THE_RULES = dict.fromkeys(("any-trump", "highest-trump", "lowest-trump"), later("a trump")) | {
    name: CHOICES[name].title
    for name in ("any-side-card", "side-ace", "side-master", "side-ten", "singleton")
}


class _Phrase(NamedTuple):
    slot: Slot
    text: str


def rule_sentence(when: Sequence[Condition], then: str, given: Sequence[Condition] = ()) -> str:
    """Such as "As the maker, with the jack of trumps, lead your highest trump."

    `given` are conditions that the reader knows already. They are not said, but they decide the wording.
    """
    return as_sentence(rule_clause(when, then, given))


def rule_clause(when: Sequence[Condition], then: str, given: Sequence[Condition] = ()) -> str:
    decisions = _decisions([*given, *when])
    # "Lead" and "pass" name their own moment.
    is_plain = decisions == ["lead"] or (CHOICES[then] in CALLS and len(decisions) == 1)
    known = [*given, *(each for each in when if is_plain and each.feature == "decision")]
    if decisions == ["lead"] and Bounds.of(by_feature(when).get("trick", ()), 1).high == 1:
        known = list(given)
    on_suit = [each for each in when if each.feature in SUIT_AT_HAND and decisions == ["lead"]]
    before = [
        each for each in when if each not in on_suit and (each not in known or each.feature != "decision")
    ]
    return placed(where(before, known, [then]), _with_suit(_order(then, decisions), then, on_suit))


def _with_suit(order: str, choice: str, on_suit: Sequence[Condition]) -> str:
    """A lead comes before what is asked of its suit, so that "that suit" has something to point to."""
    if not on_suit:
        return order
    exact = " ".join(map(str, on_suit))
    if exact in said.IN_A_SUIT and (choice in ("spare-card", "lowest", "highest") or "holds!=" in exact):
        return tr("{order}, {suit}", order=order, suit=tr(said.IN_A_SUIT[exact]))
    if exact == "suit_void!=opponent" and "trump" in choice:
        return tr("{order}, as long as both opponents follow suit in trumps", order=order)
    if exact == "suit_void=partner" and "trump" in choice:
        return tr("{order}, once your partner is known to have none", order=order)
    if exact in said.IF_THAT_SUIT:
        return tr("{order}, {suit}", order=order, suit=tr(said.IF_THAT_SUIT[exact]))
    return tr("{order}, {suit}", order=order, suit=where(on_suit, [Condition("decision", "=", "lead")]))


def placed(place: str, clause: str) -> str:
    return tr("{situation}, {advice}", situation=place, advice=clause) if place else clause


def situation_text(when: Sequence[Condition], choices: Sequence[str]) -> str:
    """The conditions, with what it takes for every choice to be legal."""
    implied, cards = [], []
    may_follow = not {"follow", "discard"}.isdisjoint(_decisions(when))
    for choice in (CHOICES[name] for name in choices):
        if may_follow and choice.name in _HELD_BACK_BY_THE_RULES:
            held = tr(_HELD_BACK_BY_THE_RULES[choice.name])
            cards.append(tr("{card} that you may play", card=held))
        elif isinstance(choice.needs, tuple):
            implied.append(Condition(*choice.needs))
        elif choice.needs:
            cards.append(tr(choice.needs))
    holds = {word for each in when if each.feature == "holds" and each.sign == "=" for word in each.words}
    if holds & said.AMONG_THE_TRUMPS.keys() and "trumps" not in by_feature(when):
        implied = [each for each in implied if each.feature != "trumps"]
    return _joined([*_phrases([*when, *implied], (), choices), *(_Phrase(Slot.WITH, each) for each in cards)])


def where(when: Sequence[Condition], given: Sequence[Condition] = (), choices: Sequence[str] = ()) -> str:
    """Such as "as dealer, with six trumps". Empty without conditions."""
    return _joined(_phrases(when, given, choices))


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def _order(name: str, decisions: list[str]) -> str:
    choice = CHOICES[name]
    if name in ("play", "pass"):  # the calls of these names are nouns in other languages
        return trc("choice", "play") if name == "play" else trc("choice", "pass")
    if choice.order:
        return tr(choice.order, count=choice.tricks or choice.rule)
    if decisions == ["lead"]:
        return tr("lead {card}", card=choice.label)
    return tr("play {card}", card=choice.label)


def _joined(phrases: Iterable[_Phrase]) -> str:
    slots: dict[Slot, list[str]] = {}
    for slot, text in sorted(dict.fromkeys(phrases), key=lambda each: each.slot):
        slots.setdefault(slot, []).append(text)
    parts = []
    for slot, texts in slots.items():
        if slot in _OPENINGS:
            joined = with_or(texts) if slot == Slot.WITHOUT else with_and(texts)
            parts.append(tr(_OPENINGS[slot], who=joined, cards=joined, facts=joined))
        else:
            parts += texts
    return listed(parts) if parts[1:] else "".join(parts)


def _phrases(
    when: Sequence[Condition], given: Sequence[Condition], choices: Sequence[str]
) -> Iterator[_Phrase]:
    # What is known narrows a range: among hands of two trumps or more, `trumps<=3` is "two or three".
    own = by_feature([*when, *(each for each in given if _narrows(each, when))])
    decisions = _decisions([*given, *when])
    is_calling = decisions == ["call"] or any(CHOICES[name] in CALLS for name in choices)
    if "double" in choices:
        if own.pop("decision", None):
            yield _Phrase(Slot.MOMENT, tr("before the first card"))
    elif is_calling and "call" in decisions:
        yield from _over_a_bid(own, allowed_words("role", [*given, *when]))
    if decisions == ["lead"] and Bounds.of(own.get("trick", ()), 1).high == 1:
        own = {name: each for name, each in own.items() if name not in ("decision", "trick")}
        yield _Phrase(Slot.MOMENT, tr(said.OPENING_LEAD))
    if (
        decisions
        == _decisions([each for each in when if each.feature != "decision"])
        == ["follow", "discard"]
    ):
        own.pop("decision", None)  # "in fourth hand" says already that another player has led
    if "place" in own and "lead" not in decisions:
        own["place"].append(Condition("place", ">=", "2"))
    trumps, suit = (
        list(_trumps_including(own)),
        tr("that suit") if "lead" in decisions else tr("the suit led"),
    )
    for name, conditions in own.items():
        yield from _about(name, conditions, suit)
    yield from trumps  # last, or "including" would seem to cover what follows


def _decisions(conditions: Sequence[Condition]) -> list[str]:
    """Those at which the conditions can hold. One about the trick so far means that another player has led."""
    allowed, own = allowed_words("decision", conditions), by_feature(conditions)
    if own.keys() & _ABOUT_THE_TRICK or Bounds.of(own.get("place", ())).low > 1:
        return [word for word in allowed if word in ("follow", "discard")]
    return allowed


def _narrows(known: Condition, when: Sequence[Condition]) -> bool:
    return not FEATURES[known.feature].overlaps and any(each.feature == known.feature for each in when)


def _over_a_bid(own: dict[str, list[Condition]], roles: list[str]) -> Iterator[_Phrase]:
    """Says `bid` and `role` together, and takes them out of `own`."""
    whose = roles[0] if roles in (["partner"], ["defender"]) else ""
    if "bid" in own or (whose and "role" in own):
        yield _counted(said.OVER_A_BID[whose], Bounds.of(own.pop("bid", ()), 1 if whose else 0))
        if whose:
            own.pop("role", None)


def _trumps_including(own: dict[str, list[Condition]]) -> Iterator[_Phrase]:
    """Says `trumps` with the top trumps that are among them or not, and takes both out of `own`."""
    named = [each for each in own.get("holds", ()) if said.AMONG_THE_TRUMPS.keys() >= set(each.words)]
    named = [each for each in named if each.sign == "="] or named[:1]
    if named and "trumps" in own:
        bounds = Bounds.of(own.pop("trumps"), 0)
        trumps = _counted(said.NUMBERS["trumps"], bounds)
        cards = with_and(
            [with_or([tr(said.AMONG_THE_TRUMPS[word]) for word in each.words]) for each in named]
        )
        own["holds"] = [each for each in own["holds"] if each not in named]
        says = later("just one trump, {cards}") if bounds.high == 1 else later("{trumps} including {cards}")
        says = says if named[0].sign == "=" else later("{trumps} but not {cards}")
        yield trumps._replace(text=tr(says, trumps=trumps.text, cards=cards))


def _about(name: str, conditions: list[Condition], suit: str) -> Iterator[_Phrase]:
    feature = FEATURES[name]
    if name == "place":
        low, high, excluded = Bounds.of(conditions)
        places = [tr(word) for at, word in said.PLACES.items() if low <= at <= high and at not in excluded]
        yield _Phrase(Slot.AT, tr("in {place} hand", place=with_or(places or ["–"])))
    elif name == "ahead":
        yield _lead_in_the_match(Bounds.of(conditions))
    elif not feature.values:
        yield _counted(said.NUMBERS[name], Bounds.of(conditions, said.NUMBERS[name].floor), suit)
    elif name in said.WORDS:
        yield from _worded(name, conditions, suit)
    else:  # cards that the player holds
        for each in conditions:
            cards = with_or([tr(feature.values[word]) for word in each.words])
            cards = tr("{cards} in {suit}", cards=cards, suit=suit) if name == "suit_holds" else cards
            yield _Phrase(Slot.WITH if each.sign == "=" else Slot.WITHOUT, cards)


def _worded(name: str, conditions: list[Condition], suit: str) -> Iterator[_Phrase]:
    slot, values, denied = said.WORDS[name]
    if FEATURES[name].overlaps:
        assert denied is not None
        for each in conditions:
            texts = [tr((values if each.sign == "=" else denied)[word], suit=suit) for word in each.words]
            yield _Phrase(slot, with_or(texts) if each.sign == "=" else with_and(texts))
        return
    allowed = allowed_words(name, conditions)
    if name == "decision":
        yield from _moments(allowed)
        return
    others = [word for word in values if word not in allowed]
    if denied and len(others) == 1 and others[0] in denied:
        yield _Phrase(slot, tr(denied[others[0]]))
    else:
        yield _Phrase(slot, with_or([tr(values[word]) for word in allowed] or ["–"]))


def _moments(decisions: list[str]) -> Iterator[_Phrase]:
    """Following and discarding are said as clauses, which share one "when" with the others."""
    texts = {word: tr(said.WORDS["decision"].values[word]) for word in decisions}
    if decisions == ["follow", "discard"]:
        yield _Phrase(Slot.WHEN, tr("another player has led"))
    elif decisions in (["follow"], ["discard"]):
        yield _Phrase(Slot.WHEN, *texts.values())
    elif decisions:
        texts |= {
            word: tr("when {facts}", facts=texts[word]) for word in texts.keys() & {"follow", "discard"}
        }
        yield _Phrase(Slot.MOMENT, with_or(list(texts.values())))


def _lead_in_the_match(bounds: Bounds) -> _Phrase:
    if bounds in (Bounds(low=0), Bounds(high=0)):
        return _Phrase(Slot.WHEN, tr(said.NOT_AHEAD if bounds.low else said.NOT_BEHIND))
    if bounds.high < 0:
        return _counted(
            said.BEHIND, Bounds(-bounds.high, -bounds.low, tuple(-each for each in bounds.excluded))
        )
    return _counted(said.NUMBERS["ahead"], bounds)


def _counted(forms: Counted, bounds: Bounds, suit: str = "") -> _Phrase:
    low, high, excluded = bounds
    special = {Bounds(0, 0): forms.none, Bounds(low=1): forms.some}.get(bounds)
    if special:
        text = tr(special, suit=suit)
    elif forms.from_on and high == FAR and not excluded:
        text = tr(forms.from_on, amount=_numeral(forms, low))
    elif forms.up_to and low == forms.floor < high and not excluded:
        text = tr(forms.up_to, amount=_numeral(forms, high))
    else:
        text = tr(
            forms.one if forms.one and high == 1 else forms.many, amount=_amount(forms, bounds), suit=suit
        )
    return _Phrase(forms.slot, text)


def _amount(forms: Counted, bounds: Bounds) -> str:
    low, high = _numeral(forms, bounds.low), _numeral(forms, bounds.high)
    if bounds.low == bounds.high:
        text = low
    elif bounds.high == FAR:
        text = tr("{low} or more", low=low) if bounds.low > -FAR else tr("any number")
    elif bounds.low <= forms.floor:
        text = tr("at most {high}", high=high)
    elif bounds.low + 1 == bounds.high:
        text = with_or([low, high])
    else:
        text = tr("{low} to {high}", low=low, high=high)
    if not bounds.excluded:
        return text
    excluded = with_or([_numeral(forms, each) for each in bounds.excluded])
    return tr("{amount} (but not {excluded})", amount=text, excluded=excluded)


def _numeral(forms: Counted, value: int) -> str:
    return tr(said.SPELLED[value - 1]) if forms.spelled and 1 <= value <= len(said.SPELLED) else number(value)
