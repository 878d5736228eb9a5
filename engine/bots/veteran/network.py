"""A network with whole-number weights: rows chosen by the inputs, summed, and two small layers on top."""

from typing import Annotated

from trickbook.engine.bots.veteran.vectors import add_rows, run_layer, type_of
from trickbook.engine.core.jit import compiled, inlined
from trickbook.engine.core.records import Array, Record

MOST_ROWS, WIDE, NARROW, OUTPUTS = 6400, 128, 32, 32
ONE = 512  # what 1.0 is in the rows, in every sum and in the outputs


class Network(Record):
    rows: Annotated[Array, "i2", (MOST_ROWS, WIDE)]
    wide_bias: Annotated[Array, "i2", WIDE]
    middle: Annotated[Array, "i2", (WIDE // 2, NARROW, 2)]
    narrow_bias: Annotated[Array, "i4", NARROW]
    last: Annotated[Array, "i2", (NARROW // 2, OUTPUTS, 2)]
    output_bias: Annotated[Array, "i4", OUTPUTS]


class Layers(Record):
    """The memory that a network works in."""

    shared: Annotated[Array, "i2", WIDE]
    of_suit: Annotated[Array, "i2", WIDE]
    wide: Annotated[Array, "i2", WIDE]
    narrow: Annotated[Array, "i2", NARROW]
    outputs: Annotated[Array, "i2", OUTPUTS]


LAYERS = type_of(Layers)


@inlined
def take_in(network: Network, rows: Array, layers: Layers) -> None:
    """Sum the rows that all the choices of a turn share."""
    add_rows(network.rows, rows, network.wide_bias, layers.shared)


@compiled
def judge(network: Network, sums: Array, rows: Array, layers: Layers) -> None:
    """Fill in `layers.outputs` for the choice that adds these rows of its own to `sums`."""
    add_rows(network.rows, rows, sums, layers.wide)
    run_layer(network.middle, network.narrow_bias, layers.wide, layers.narrow)
    run_layer(network.last, network.output_bias, layers.narrow, layers.outputs)
