"""Working out a deal that has no cards: list every result that fits what was written, and keep what they share."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from trickbook.engine.core.deal import blank_deals
from trickbook.engine.errors import IllegalError
from trickbook.engine.games.klaverjas.roem import is_possible_roem
from trickbook.engine.games.klaverjas.scoring import ALL_POINTS, PIT_BONUS, doubled_score
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.games.scoring import settle
from trickbook.engine.games.switch import outcome
from trickbook.engine.language import later, left_to_right, tr

Pair: TypeAlias = tuple[int, int]  # team a first

MISFIT = later("the makers, tricks, points, roem and marks do not fit together. Check each of them.")
_MOST_ROEM = 1000
_SCORINGS: dict[str, tuple[object, ...]] = {
    "scoring": ("difference", "standard"),
    "counter_pit": (True, False),
    "kaboot_bonus": (True, False),
    "kraken": ("points", "all"),
    "revoke_roem": ("all", "own"),
}


class DealResult(NamedTuple):
    """None is unknown."""

    maker_team: int | None = None
    bid: int | None = None
    tricks: Pair | None = None
    points: Pair | None = None
    roem: Pair | None = None
    roem_total: int | None = None
    made: bool | None = None
    pit: bool | None = None
    revoke_team: int | None = None
    score: Pair | None = None
    doubled: int | None = None  # by one of FACTORS


def by_team(team: int, own: int, other: int) -> Pair:
    return (other, own) if team else (own, other)


def all_points(rules: Rules) -> int:
    return game_of(rules).total_points


def pair_text(pair: Pair) -> str:
    return left_to_right(f"{pair[0]} / {pair[1]}")


def both_sides(shares: tuple[int | None, int | None], total: int) -> Pair | None:
    """One side's share may be left out."""
    a, b = shares
    if a is None:
        return None if b is None else (total - b, b)
    return a, total - a if b is None else b


def filled_from(figures: Iterable[int | None], other: Pair) -> Pair:
    a, b = figures
    return other[0] if a is None else a, other[1] if b is None else b


def score_between(before: Pair, after: Pair) -> Pair:
    return after[0] - before[0], after[1] - before[1]


@lru_cache(maxsize=8192)
def work_out(rules: Rules, known: DealResult, roem_kept: bool = True) -> DealResult:
    """`known` with its score and all else that follows. Without `roem_kept`, the score says nothing of roem."""
    _check_figures(rules, known)
    if known.roem and known.roem_total is None:
        known = known._replace(roem_total=sum(known.roem))
    fitting = _likely(known, _fitting(rules, known))
    if not fitting:
        raise IllegalError(_why_nothing_fits(rules, known))
    shared: list[Any] = [
        values[0] if len(set(values)) == 1 else None for values in zip(*fitting, strict=True)
    ]
    result = DealResult(*shared)
    if result.score is None:
        raise IllegalError(_what_is_needed(rules))
    if not roem_kept:
        result = result._replace(roem=known.roem, roem_total=known.roem_total)
    # Seven tricks made do imply a bid of seven, but a bid known only when it was just made would skew charts.
    return result._replace(bid=known.bid) if result.made and result.bid != 13 else result


def with_doubling(rules: Rules, plain: DealResult, factor: int) -> DealResult:
    """What a worked-out result comes to when it was doubled."""
    check_doubling(rules)
    team, roem, score = plain.maker_team or 0, plain.roem or (0, 0), plain.score
    if rules.options["kraken"] == "points" and score != (0, 0):
        if plain.maker_team is None or plain.made is None:
            raise IllegalError(tr("the row does not say who took the contract."))
        # The winners get everything, so it does not matter how the points were shared.
        score = score or (ALL_POINTS + (plain.roem_total or 0) + PIT_BONUS * bool(plain.pit), 0)
    if score is None:
        return plain._replace(doubled=factor)
    is_tie = bool(plain.points and plain.points[0] + roem[0] == plain.points[1] + roem[1])
    undoubled = bool(plain.made), score[team], score[1 - team]
    made, makers, defenders = doubled_score(
        rulebook(rules), factor, undoubled, is_tie and plain.revoke_team is None
    )
    return plain._replace(doubled=factor, made=made or plain.made, score=by_team(team, makers, defenders))


def check_doubling(rules: Rules) -> None:
    if "kraken" not in rules.options:
        raise IllegalError(tr("the deal is marked as doubled, and these rules have no score for that."))
    if rules.options["kraken"] == "off":
        raise IllegalError(
            tr("the deal is marked as doubled, but the option kraken is off. Set it to points or all.")
        )


def _before_doubling(rules: Rules, known: DealResult, factor: int) -> Iterator[DealResult]:
    """What may be known of the deal as it would have been without doubling."""
    check_doubling(rules)
    plain = known._replace(doubled=None, score=None, made=None if known.points else known.made)
    if known.score and rules.options["kraken"] == "all":
        yield plain._replace(score=(known.score[0] // factor, known.score[1] // factor))
    elif known.score and known.roem_total is None:
        book = rulebook(rules)
        bonuses = {0, PIT_BONUS, book.nat_bonus, PIT_BONUS + book.nat_bonus, book.revoke_bonus}
        totals = (int(max(known.score) - factor * ALL_POINTS - bonus) for bonus in bonuses)
        yield from (plain._replace(roem_total=total) for total in totals if total >= 0 and _is_roem(total))
    else:
        yield plain


def wrong_score(rules: Rules, known: DealResult, right: Pair) -> str:
    """Why a written score is refused, and under which scoring it would stand."""
    written = known.score or (0, 0)
    message = tr(
        "the score is written as {written}, but the rules give {right}.",
        written=pair_text(written),
        right=pair_text(right),
    )
    return f"{message} {_other_scoring(rules, known) or tr('Correct it, or leave it out.')}"


def _what_is_needed(rules: Rules) -> str:
    if game_of(rules).bids_then_trump:
        return tr("there is too little to score this deal. Give the bidder, the bid and the tricks.")
    if game_of(rules).has_calls:
        return tr("there is too little to score this deal. Give the makers and the points.")
    return tr("there is too little to score this deal. Give the points.")


def _other_scoring(rules: Rules, known: DealResult) -> str:
    for option in game_of(rules).options.values():
        values = _SCORINGS.get(option.name, ()) if option.applies(rules.options) else ()
        for other in (rules.changed({option.name: value}) for value in values):
            if other != rules and _fitting(other, known):
                return tr("The deal is legal under `{rules}`.", rules=other.name)
    return ""


def _check_figures(rules: Rules, known: DealResult) -> None:
    game = tr(game_of(rules).title)
    if known.points and not game_of(rules).has_card_points:
        raise IllegalError(tr("{game} has no card points. Give tricks or the score.", game=game))
    if (known.roem or known.roem_total) and not game_of(rules).has_roem:
        raise IllegalError(tr("{game} has no roem. Leave it out.", game=game))
    if known.bid is not None and rules.has_bids and not rulebook(rules).min_bid <= known.bid <= rules.tricks:
        raise IllegalError(
            tr(
                "a bid of {bid} is not possible: bids run from {lowest} to {highest}.",
                bid=known.bid,
                lowest=rulebook(rules).min_bid,
                highest=rules.tricks,
            )
        )
    for pair, total, message in (
        (known.tricks, rules.tricks, later("the tricks are {pair}, but the two teams share {total}.")),
        (known.points, all_points(rules), later("the points are {pair}, but the two teams share {total}.")),
    ):
        if pair and (sum(pair) != total or min(pair) < 0):
            raise IllegalError(tr(message, pair=pair_text(pair), total=total))
    for roem in (*(known.roem or ()), known.roem_total or 0):
        check_roem(roem)


def check_roem(roem: int) -> None:
    if not _is_roem(roem):
        raise IllegalError(tr("{roem} is not possible as roem, which comes in 20s, 50s and 100s.", roem=roem))


def _is_roem(roem: int) -> bool:
    return is_possible_roem(roem) and roem <= _MOST_ROEM


def _fitting(rules: Rules, known: DealResult) -> list[DealResult]:
    if factor := known.doubled:
        plain = (
            each for before in _before_doubling(rules, known, factor) for each in _fitting(rules, before)
        )
        results = [with_doubling(rules, each, factor) for each in plain]
    elif known.revoke_team is not None:
        results = list(_revokes(rules, known, known.revoke_team))
    elif game_of(rules).has_roem:
        results = list(_klaverjas_results(rules, known))
    else:
        results = _every_result(rules)
    for index, value in enumerate(known):
        if value is not None:
            results = [result for result in results if result[index] in (value, None)]
    given = {name: value for name, value in known._asdict().items() if value is not None}
    return [result._replace(**given) for result in results]


def _likely(known: DealResult, fitting: list[DealResult]) -> list[DealResult]:
    """Settle the two doubts that every table settles the same way."""
    if len({result.score for result in fitting}) > 1 and not known.pit:
        # All the points are not yet all the tricks: a pit is always marked.
        return [result for result in fitting if not result.pit] or fitting
    if known.score and known.score.count(0) == 1 and known.points is None and not known.doubled:
        # A nought is nat or a pit, rather than a trick that held no points.
        return [result for result in fitting if result.pit or not result.made or result.tricks] or fitting
    return fitting


def _why_nothing_fits(rules: Rules, known: DealResult) -> str:
    scores = {result.score for result in _likely(known, _fitting(rules, known._replace(score=None)))}
    if known.score and len(scores) == 1 and (right := scores.pop()):
        return wrong_score(rules, known, right)
    if known.made is not None and _fitting(rules, known._replace(made=None)):
        if known.made:
            return tr("the contract is marked as made, but the figures say that it failed.")
        return tr("the contract is marked as failed, but the figures say that it was made.")
    if known.score:
        message = tr("no deal gives a score of {score} with these figures.", score=pair_text(known.score))
        return f"{message} {_other_scoring(rules, known)}".strip()
    return tr(MISFIT)


@lru_cache(maxsize=32)
def _every_result(rules: Rules) -> list[DealResult]:
    """Tarneeb and Kruisjassen have few enough to list."""
    book, last, total = rulebook(rules), rules.tricks, all_points(rules)
    if not game_of(rules).has_card_points:
        takings = [(bid, tricks, 0) for bid in range(book.min_bid, last + 1) for tricks in range(last + 1)]
    else:
        takings = [(0, 0, 0), (0, last, total), *product([0], range(1, last), range(total + 1))]
    results = []
    for team, (bid, tricks, points) in product((0, 1), takings):
        made, own, other = outcome(book, bid, tricks, points, (0, 0))
        result = DealResult(team, bid or None, by_team(team, tricks, last - tricks), made=made)
        result = result._replace(pit=tricks in (0, last), score=by_team(team, own, other))
        results.append(result if bid else result._replace(points=by_team(team, points, total - points)))
    return results


def _revokes(rules: Rules, known: DealResult, team: int) -> Iterator[DealResult]:
    if not game_of(rules).has_revokes:
        return
    deal, book = blank_deals(1)[0], rulebook(rules)
    deal.revoke_team, deal.maker_team = team, -1 if known.maker_team is None else known.maker_team
    for awarded, roem in _roem_at_a_revoke(rules, known, team):
        if awarded >= 0 and _is_roem(awarded):
            deal.roem[1 - team] = deal.roem_total = awarded
            settle(book, deal)
            made = None if deal.made < 0 else bool(deal.made)
            yield roem._replace(made=made, pit=False, score=(int(deal.score[0]), int(deal.score[1])))


def _roem_at_a_revoke(rules: Rules, known: DealResult, team: int) -> Iterator[tuple[int, DealResult]]:
    """The roem that the other team may have been given, each with what that tells of the deal's roem."""
    total, scored = known.roem_total, None
    if known.score and any(known.score):
        scored = sum(known.score) - ALL_POINTS - int(rulebook(rules).revoke_bonus)
    if rules.options["revoke_roem"] == "all":
        total = scored if total is None else total
        yield total or 0, DealResult(roem_total=total)
    elif known.roem:
        yield known.roem[1 - team], DealResult()
    elif total is None:
        yield scored or 0, DealResult()
    else:
        lost = (each for each in range(0, total + 1, 10) if _is_roem(each))
        yield from ((total - each, DealResult(roem=by_team(team, each, total - each))) for each in lost)


def _klaverjas_results(rules: Rules, known: DealResult) -> Iterator[DealResult]:
    for team, made, pit in product((0, 1), (True, False), (False, True)):
        result = known._replace(maker_team=team, made=made, pit=pit)
        bonus = 0 if made else int(rulebook(rules).nat_bonus)
        winners = team if made else 1 - team
        if pit:
            bonus += PIT_BONUS if made or rules.options["counter_pit"] else 0
            result = result._replace(tricks=by_team(winners, 8, 0), points=by_team(winners, ALL_POINTS, 0))
        elif known.tricks and 0 in known.tricks:
            continue
        result = _split_score(result, winners, bonus) if known.score else result
        total = result.roem_total
        if total is not None and (pit or total == 0):
            result = result._replace(roem=by_team(winners, total, 0))
        if _holds_together(result):
            yield from _scored(rules, result, team)


def _split_score(result: DealResult, winners: int, bonus: int) -> DealResult:
    """A score tells the roem, and when the contract was made, each team's share of it."""
    a, b = (score - bonus * (team == winners) for team, score in enumerate(result.score or ()))
    total = a + b - ALL_POINTS
    roem = result.roem or (None if total else (0, 0))
    if result.made and result.points:
        return result._replace(roem_total=total, roem=(a - result.points[0], b - result.points[1]))
    if result.made and roem:
        return result._replace(roem_total=total, points=(a - roem[0], b - roem[1]))
    return result._replace(roem_total=total)


def _holds_together(result: DealResult) -> bool:
    figures = (*(result.roem or ()), result.roem_total or 0)
    adds_up = not result.roem or sum(result.roem) == result.roem_total
    return adds_up and all(map(_is_roem, figures)) and min(result.points or (0,)) >= 0


def _scored(rules: Rules, result: DealResult, team: int) -> Iterator[DealResult]:
    """The result with its score, if the rules agree that it was made or not."""
    if result.made and result.points is None:
        score = result.score
        if not score or (min(score) >= 0 and (rules.has_bids or score[team] > score[1 - team])):
            yield from [result] if _bid_agrees(result, team) else []
        return
    tricks = result.tricks[team] if result.tricks else 4
    total = result.roem_total or 0
    if result.made and total and not result.roem:
        yield result
        return
    # Where nat has swallowed the points or the roem, any that fail will do.
    points = result.points[team] if result.points else 0
    roem = by_team(team, *result.roem) if result.roem else (0, total)
    bid = tricks if result.made else tricks + 1
    made, own, other = outcome(rulebook(rules), bid, tricks, points, roem)
    if made == result.made and _bid_agrees(result, team):
        yield result._replace(score=by_team(team, own, other))


def _bid_agrees(result: DealResult, team: int) -> bool:
    return not (result.bid and result.tricks) or (result.tricks[team] >= result.bid) == result.made
