"""A playbook in a player's words."""

from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.pipelines.experiments.phrases import as_sentence, placed, rule_sentence, where
from trickbook.pipelines.playbooks.fitting import FittedPlaybook
from trickbook.pipelines.playbooks.testing import PlaybookResult, Weakness
from trickbook.pipelines.stats.paired import Estimate
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule, Term
from trickbook.pipelines.words.vocabulary import FEATURES

_EACH = {
    "trumps": later("each trump"),
    "trump_honours": later("each ace, king or queen of trumps"),
    "side_aces": later("each side ace"),
    "side_kings": later("each side king"),
    "side_jacks": later("each jack of a side suit"),
    "voids": later("each void"),
    "singletons": later("each singleton in a side suit"),
}
_DEFAULTS = {
    "pass": later("Otherwise pass."),
    "lowest": later("Otherwise play your lowest card."),
    "spare-card": later("Otherwise play the card that you can best spare."),
    "cheapest-bid": later("If you may not pass, make the cheapest bid."),
}
_MASTER = later("A master is the highest card left in its suit.")
_IN_ANY_GAME = {
    "partners-suit": later("Partner's suit is the side suit that partner signalled or first led."),
    "draw-trumps": later(
        "To draw trumps, lead the highest if it is the master or heads a sequence, and else the lowest."
    ),
    "top-of-sequence": later(
        "A high sequence is two cards in a row, with at most two higher ones still out."
    ),
    "best-winner": later(
        "Of winners that are equally hard to beat, as all are in fourth hand, play the lowest. "
        "Do not overtake a card of your partner's that is as good."
    ),
    "finesse": later("To finesse is to play the queen from ace and queen, or the like."),
}
# In a game with card points and in one without.
_MEANINGS = {
    True: {
        "lowest": later("Your lowest card is the one with the fewest points."),
        "sure-winner": later(
            "A sure winner is one that the next opponent cannot beat. Pick it for its {points}, but keep masters."
        ),
        "smear": later(
            "To add to a trick, play the card that brings most {points}, but keep trumps and masters."
        ),
        "spare-card": later(
            "The card to spare gives away least in {points}. Keep trumps, masters and the cards that guard high ones."
        ),
    },
    False: {
        "partners-suit": later("Partner's suit is the first side suit that partner led."),
        "sure-winner": later(
            "A sure winner is one that the next opponent cannot beat. Keep your master if a lower card will do."
        ),
        "spare-card": later("The card to spare is a low one that is no trump, and that guards no high card."),
    },
}
# A good card with a minus would look like a misprint.
_MINUSES = {
    "holds=trump-ace": later(
        "The minus for the ace of trumps is meant: the count is what playing gains over a pass, "
        "and after a pass that ace is a side ace."
    ),
    "side_jacks": later(
        "A side jack counts against you, since it is the top trump only if its own suit is named."
    ),
}


def term_text(term: Term) -> str:
    """What gets the points, such as "each side ace" or "the jack of trumps"."""
    what, feature = term.what, FEATURES[term.what.feature]
    if not what.sign:
        return (
            tr(_EACH[what.feature])
            if what.feature in _EACH
            else tr("each unit of: {feature}", feature=tr(feature.title))
        )
    if what.feature == "holds" and what.sign == "=" and what.value in feature.values:
        return tr(feature.values[what.value])
    return where([what])


def rule_text(playbook: Playbook, rule: PlaybookRule) -> str:
    earlier = playbook.rules[: playbook.rules.index(rule)] if rule in playbook.rules else ()
    if rule.decisions == ("trump",) and rule.then == "play":
        order = (
            later("for trump, take the suit with the highest count")
            if playbook.count
            else later("for trump, take your best suit")
        )
        return as_sentence(
            placed(where([each for each in rule.when if each.feature != "decision"]), tr(order))
        )
    covers_all = len(rule.decisions) == (3 if rule.is_for_cards else 1)
    if rule.is_default and covers_all and rule.then in _DEFAULTS:
        follows = [each for each in earlier if set(each.decisions) & set(rule.decisions)]
        if (
            any(each.then == "pass" and each.is_default for each in follows)
            if rule.then == "cheapest-bid"
            else follows
        ):
            return tr(_DEFAULTS[rule.then])
    return rule_sentence(rule.when, rule.then)


def glossary(playbook: Playbook) -> list[str]:
    """What a reader must be told of the choices that its rules use."""
    game = game_of(playbook.game)
    used = {"lowest" if rule.then.startswith("low") else rule.then for rule in playbook.rules}
    points = tr("points and roem") if game.has_roem else tr("card points")
    meanings = _IN_ANY_GAME | _MEANINGS[game.has_card_points]
    said = [tr(text, points=points) for choice, text in meanings.items() if choice in used]
    return [tr(_MASTER)] * bool(said or "side-master" in used) + said


def minuses(playbook: Playbook) -> list[str]:
    """Why its count takes points off for a good card."""
    terms = [str(term.what) for term in playbook.count if term.points < 0]
    return [tr(_MINUSES[each]) for each in terms if each in _MINUSES]


def weakness_text(weakness: Weakness) -> str:
    """Such as "on lead, as the maker, with three trumps"."""
    return where(weakness.when)


def count_text(playbook: Playbook) -> str:
    terms = [f"{term_text(term)} {number(term.points, signed=True)}" for term in playbook.count]
    return tr("The count: {terms}.", terms=listed(terms)) if terms else ""


def points_text(rules: Rules, points: Estimate, *, signed: bool = True) -> str:
    """Such as "−1.2 ± 0.3"."""
    digits = game_of(rules).scale.decimals + 1
    return left_to_right(
        f"{number(points.value, digits, signed=signed)} ± {number(points.high - points.value, digits)}"
    )


def outcome(result: PlaybookResult) -> list[str]:
    points = points_text(result.rules, result.points)
    lines = [tr("Against {bot} it scores {points} points a deal.", bot=result.against, points=points)]
    if result.match_wins:
        wins, low, high = (percent(each, 1) for each in result.match_wins)
        lines.append(tr("It wins {wins} of matches ({low} to {high}).", wins=wins, low=low, high=high))
    return lines


def rule_rows(result: PlaybookResult) -> list[dict[str, object]]:
    return [
        {
            "": place,
            tr("Rule"): rule_text(result.playbook, rule),
            tr("Decides in"): percent(each.share, int(each.share < 0.01)) if each.decisions else tr("never"),
            tr("Worth a deal"): points_text(result.rules, each.worth) if each.decisions else "",
        }
        for place, (rule, each) in enumerate(zip(result.playbook.rules, result.worths, strict=True), 1)
    ]


def remarks(result: PlaybookResult) -> list[str]:
    """The rules that never decide, and where it loses most."""
    never = later(
        "Rule {number} never decides: its moment does not come, its choice is not legal then, or a rule before it decides."
    )
    lines = [tr(never, number=place + 1) for place in result.unused]
    for each in result.weaknesses:
        says = later("It loses {points} points a deal {where}, mostly by rule {number}.")
        says = (
            says
            if each.rule is not None
            else later("It loses {points} points a deal {where}, mostly where no rule decides.")
        )
        points = points_text(result.rules, each.cost, signed=False)
        lines.append(tr(says, points=points, where=weakness_text(each), number=(each.rule or 0) + 1))
    return lines


def method(result: PlaybookResult) -> str:
    says = later(
        "{rules}, {deals} deals played twice, seed {seed}, with 95% intervals. A rule's worth is what is lost "
        "when later rules or {base} decide in its place."
    )
    return tr(
        says,
        rules=result.rules.title,
        deals=number(result.deals),
        seed=result.seed,
        base=result.playbook.base,
    )


def parts_alone(found: FittedPlaybook) -> list[str]:
    parts = (
        (later("The count alone, with veteran's card play: {points} points a deal."), found.calls_alone),
        (later("The card rules alone, with veteran's calls: {points} points a deal."), found.cards_alone),
    )
    return [tr(says, points=points_text(found.result.rules, points)) for says, points in parts if points]


def step_rows(found: FittedPlaybook) -> list[dict[str, object]]:
    return [
        {
            tr("Card rules known"): known,
            tr("Adds rule"): None if step.rule is None else step.rule + 1,
            tr("Points a deal"): points_text(found.result.rules, step.points),
        }
        for known, step in enumerate(found.steps)
    ]
