"""Cards as a player thinks of them: which are equals, and which is the natural one to play."""

from trickbook.engine.core.cards import EVERY_SUIT, SUIT_WIDTH, SUITS, TEN, mask_of, parse_card
from trickbook.engine.games.rules import game_of
from trickbook.engine.state import State


def equal_cards(state: State) -> dict[int, list[int]]:
    """The legal cards in sets that are equal in effect, each under the card that a player would use.

    Equals have the same points, can make no roem, and have no card between them that could still take a trick.
    """
    table = state.table
    runs: list[list[int]] = []
    live = _unseen(state) | (1 << int(table.best) if table.trick else 0)
    for suit in range(len(SUITS)):
        run_points = None
        for card, points in _suit_from_the_top(state, suit).items():
            if card in state.legal_moves:
                alone = _may_make_roem(state, card)
                if alone or points != run_points:
                    runs.append([card])
                else:
                    runs[-1].append(card)
                run_points = None if alone else points
            elif live >> card & 1:
                run_points = None
    return dict(sorted((_usual_card(state, run), run) for run in runs))


def plainness(state: State, card: int) -> int:
    """Lower is more natural: follow with a cheap card, and lead one that nothing in its suit beats."""
    table, higher = state.table, _higher(state, card)
    is_trump = card // SUIT_WIDTH == table.trump
    if table.trick:
        return state.rules.tricks * int(is_trump) - len(higher)
    master = next((each for each in higher if not int(table.gone) >> each & 1), None)
    if is_trump:  # drawing trumps is the makers' job
        return 1 if table.maker & 1 != state.turn & 1 else -3 if master is None else -1
    return -2 if master is None else state.hands[state.turn] >> master & 1  # avoid leading away from an ace


def _usual_card(state: State, run: list[int]) -> int:
    """Follow with the lowest. Lead the highest, unless they are small cards under a higher one."""
    top = run[0]
    heads_suit = not state.held(state.turn) & mask_of(_higher(state, top))
    return top if not state.table.trick and (heads_suit or top % SUIT_WIDTH >= TEN) else run[-1]


def _suit_from_the_top(state: State, suit: int) -> dict[int, int]:
    """Its cards, with their points."""
    game = game_of(state.rules)
    ranks = game.trump_ranks if suit == state.table.trump else game.plain_ranks
    return {parse_card(rank + SUITS[suit]): points for rank, points in ranks.items()}


def _higher(state: State, card: int) -> list[int]:
    cards = list(_suit_from_the_top(state, card // SUIT_WIDTH))
    return cards[: cards.index(card)]


def _unseen(state: State) -> int:
    return game_of(state.rules).pack & ~state.hands[state.turn] & ~int(state.table.gone)


def _may_make_roem(state: State, card: int) -> bool:
    """In this trick or a later one. Only sevens, eights and nines share their points, so stuk does not matter."""
    if not game_of(state.rules).has_roem:
        return False
    others = _unseen(state) | int(state.table.trick) | 1 << card
    threes, four = others & others >> 1 & others >> 2, EVERY_SUIT << card % SUIT_WIDTH
    in_a_run = threes >> card - 2 & 0b111
    return bool(in_a_run) or (state.rules.options["four_of_a_kind"] == "any" and others & four == four)
