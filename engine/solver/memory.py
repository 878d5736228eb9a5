"""The transposition table: bounds on positions between tricks, counted from that position on."""

import numpy as np

from trickbook.engine.cards import SEVEN
from trickbook.engine.jit import count_bits, inlined
from trickbook.engine.records import UNKNOWN, Array, Byte, Record, Short
from trickbook.engine.rulebook import Rulebook
from trickbook.engine.solver.bounds import OPEN
from trickbook.engine.solver.nodes import Node, Search

EDITIONS = 1 << 15
_SPREAD = int(np.uint64(0x9E3779B97F4A7C15).astype(np.int64))
_MOST_ROEM = 1200  # more than any deal holds, with a tegenpit on top


class Memory(Record):
    key: int
    lowest: Short
    highest: Short
    lead: Byte
    cards_left: Byte


@inlined
def key_of(rules: Rulebook, search: Search, node: Node) -> int:
    """All that the rest of the deal depends on, apart from the margin. Equal keys are equal positions."""
    cards = node.left >> SEVEN
    cards = (cards | cards >> 24) & 0xFFFF_FFFF
    tricks_wanted = max(0, search.tricks - node.tricks)
    room = min(search.escape - node.roem, _MOST_ROEM)
    room = room // 10 + 1 if room >= 0 else 0  # roem comes in tens
    pit = search.pit_bonus != 0 and node.tricks + (count_bits(node.left) >> 2) == rules.tricks
    counter_pit = rules.counter_pit != 0 and node.tricks == 0 and room != 0
    goal = tricks_wanted | room << 4 | pit << 11 | counter_pit << 12
    return cards | node.turn << 32 | goal << 34 | search.edition << 47


@inlined
def _place(memories: Array, key: int) -> int:
    """The first of two places: one keeps the larger position, the other the latest."""
    return (key ^ key >> 29) * _SPREAD >> 36 & len(memories) - 2


@inlined
def recall(memories: Array, search: Search, node: Node) -> tuple[int, int]:
    """A result that settles the goal or else OPEN, and the lead that did best last time."""
    place = _place(memories, node.key)
    memory = memories[place + (memories[place].key != node.key)]
    if memory.key != node.key:
        return OPEN, UNKNOWN
    if node.margin + memory.lowest >= search.margin:
        return node.margin + memory.lowest, UNKNOWN
    if node.margin + memory.highest < search.margin:
        return node.margin + memory.highest, UNKNOWN
    return OPEN, memory.lead


@inlined
def remember(memories: Array, search: Search, node: Node, lead: int) -> None:
    place, cards_left = _place(memories, node.key), count_bits(node.left)
    first = memories[place]
    keep_first = first.key >> 47 == search.edition and first.cards_left > cards_left
    memory = memories[place + (first.key != node.key and (keep_first or memories[place + 1].key == node.key))]
    if memory.key != node.key:
        memory.key, memory.cards_left = node.key, cards_left
        memory.lowest, memory.highest, memory.lead = -OPEN, OPEN, UNKNOWN
    if node.result >= search.margin:
        memory.lowest = node.result - node.margin
    else:
        memory.highest = node.result - node.margin
    if lead != UNKNOWN:
        memory.lead = lead
