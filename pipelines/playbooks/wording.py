"""A playbook in a player's words."""

from trickbook.engine.language import later, tr
from trickbook.pipelines.experiments.phrases import as_sentence, placed, rule_sentence, where
from trickbook.pipelines.playbooks.testing import Weakness
from trickbook.pipelines.words.playbook import Playbook, PlaybookRule, Term
from trickbook.pipelines.words.vocabulary import FEATURES

_EACH = {
    "trumps": later("each trump"),
    "trump_honours": later("each ace, king or queen of trumps"),
    "side_aces": later("each side ace"),
    "side_kings": later("each side king"),
    "voids": later("each void"),
    "singletons": later("each singleton in a side suit"),
}
_DEFAULTS = {
    "pass": later("Otherwise pass."),
    "lowest": later("Otherwise play your lowest card."),
    "cheapest-bid": later("If you may not pass, make the cheapest bid."),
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
            later("name the suit with the highest count") if playbook.count else later("name your best suit")
        )
        return as_sentence(placed(where(rule.when), tr(order)))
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


def weakness_text(weakness: Weakness) -> str:
    """Such as "on lead, as the maker, with three trumps"."""
    return where(weakness.when)
