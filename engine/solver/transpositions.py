"""The transposition table: bounds on positions between tricks, counted from that position on."""

import numpy as np

from trickbook.engine.core.jit import count_bits, inlined
from trickbook.engine.core.records import UNKNOWN, Array, Byte, Record, Short
from trickbook.engine.games.rulebook import Rulebook
from trickbook.engine.solver.bounds import OPEN
from trickbook.engine.solver.equivalence import LIKENESS_BITS, likeness, points_apart
from trickbook.engine.solver.nodes import Node, Search

_GOAL_AT = LIKENESS_BITS + 2
_EDITION_AT = _GOAL_AT + 13
EDITIONS = 1 << 63 - _EDITION_AT
_SPREAD = int(np.uint64(0x9E3779B97F4A7C15).astype(np.int64))
_MOST_ROEM = 1200  # more than any deal holds, with a tegenpit on top


class Memory(Record):
    """Positions that play alike share one, so each bound comes with the cards that it was found for."""

    key: int
    lowest_for: int
    highest_for: int
    lowest: Short
    highest: Short
    lead: Byte
    cards_left: Byte


@inlined
def key_of(rules: Rulebook, search: Search, node: Node) -> int:
    """All that the rest of the deal depends on, apart from the margin and the cards' points."""
    tricks_wanted = max(0, search.tricks - node.tricks)
    room = min(search.escape - node.roem, _MOST_ROEM)
    room = room // 10 + 1 if room >= 0 else 0  # roem comes in tens
    pit = search.pit_bonus != 0 and node.tricks + (count_bits(node.left) >> 2) == rules.tricks
    counter_pit = rules.counter_pit != 0 and node.tricks == 0 and room != 0
    goal = tricks_wanted | room << 4 | pit << 11 | counter_pit << 12
    position = likeness(search, node) | node.turn << LIKENESS_BITS
    return position | goal << _GOAL_AT | search.edition << _EDITION_AT


@inlined
def _place(memories: Array, key: int) -> int:
    """The first of two places: one keeps the larger position, the other the latest."""
    return (key ^ key >> 29) * _SPREAD >> 36 & len(memories) - 2


@inlined
def recall(game: int, memories: Array, search: Search, node: Node) -> tuple[int, int]:
    """A result that settles the goal or else OPEN, and the lead that did best last time."""
    place = _place(memories, node.key)
    memory = memories[place + (memories[place].key != node.key)]
    if memory.key != node.key:
        return OPEN, UNKNOWN
    lowest, highest = node.margin + memory.lowest, node.margin + memory.highest
    if lowest >= search.margin:
        lowest -= points_apart(game, search.trump, node.left, memory.lowest_for)
        if lowest >= search.margin:
            return lowest, UNKNOWN
    if highest < search.margin:
        highest += points_apart(game, search.trump, node.left, memory.highest_for)
        if highest < search.margin:
            return highest, UNKNOWN
    return OPEN, memory.lead


@inlined
def remember(memories: Array, search: Search, node: Node, lead: int) -> None:
    place, cards_left = _place(memories, node.key), count_bits(node.left)
    first = memories[place]
    keep_first = first.key >> _EDITION_AT == search.edition and first.cards_left > cards_left
    memory = memories[place + (first.key != node.key and (keep_first or memories[place + 1].key == node.key))]
    if memory.key != node.key:
        memory.key, memory.cards_left = node.key, cards_left
        memory.lowest, memory.highest, memory.lead = -OPEN, OPEN, UNKNOWN
    if node.result >= search.margin:
        memory.lowest, memory.lowest_for = node.result - node.margin, node.left
    else:
        memory.highest, memory.highest_for = node.result - node.margin, node.left
    if lead != UNKNOWN:
        memory.lead = lead
