"""The trained weights, a file for each game.

Compiled code is given their address, so the machine code holds none of them.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from threading import Lock

import numpy as np

from trickbook.engine.bots.veteran.network import Network
from trickbook.engine.bots.veteran.vectors import at_address, type_of
from trickbook.engine.core.jit import inlined
from trickbook.engine.core.records import Array, layout

PURPOSES = ("cards", "calls")
FOR_CARDS, FOR_CALLS = range(2)
_NETWORK, _SIZE, _LARGE_PAGE = type_of(Network), layout(Network).itemsize, 1 << 21
_LOADING = Lock()


def blank_networks() -> Array:
    """One for each purpose. They lie on whole large pages, which speeds up reading rows in random order."""
    size = len(PURPOSES) * _SIZE
    memory = np.zeros(size + 2 * _LARGE_PAGE, np.uint8)
    return memory[-memory.ctypes.data % _LARGE_PAGE :][:size].view(layout(Network))


def fill(networks: Array, weights: Mapping[str, Array]) -> None:
    """Put weights with names such as `cards.rows` into the networks of one game."""
    for name, values in weights.items():
        purpose, field = name.split(".")
        networks[field][PURPOSES.index(purpose), : len(values)] = values


def weights_of(game: str, folder: str = "") -> dict[str, Array]:
    """Without a folder, those that come with the package."""
    with (Path(folder) if folder else files(__package__)).joinpath(f"{game}.npz").open("rb") as file:
        return dict(np.load(file))


@cache
def _networks(game: str, folder: str) -> Array:
    networks = blank_networks()
    fill(networks, weights_of(game, folder))
    return networks


def networks_address(game: str, folder: str) -> int:
    """Where this process keeps a game's networks, for `Style.networks`."""
    with _LOADING:  # a second copy, loaded by another thread, would be freed while in use
        return _networks(game, folder).ctypes.data


@inlined
def network_at(address: int, purpose: int) -> Network:
    return at_address(_NETWORK, address + _SIZE * purpose)
