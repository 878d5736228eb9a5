"""`veteran` plays a seed the same way for ever, and on any processor."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pytest

from trickbook.engine.bots.settings import Lineup
from trickbook.engine.games.rules import Rules
from trickbook.engine.simulation import Run, play_matches

BOTS = ("veteran", "veteran:signals=false:boldness=2,basic")
DIGESTS = {
    "rotterdam": "628abef60347",
    "amsterdam-club trump_source=drawn after_passes=draw target=1500": "1ced21300935",
    "utrecht": "dcf921412205",
    "leiden": "762e2d790318",
    "kruisjassen": "1aa4d37331d6",
    "tarneeb": "e34e09fe8eaf",
    "tarneeb-standard must_trump=true all_pass=dealer_bids": "81ef17dde534",
}


def digest(rules):
    runs = [play_matches(Run(Rules.of(rules), Lineup.of(bots), seed=7), range(1, 1001), 500) for bots in BOTS]
    moves = [deals[field].tolist() for deals in runs for field in ("calls", "trump", "plays", "score")]
    return hashlib.sha256(str(moves).encode()).hexdigest()[:12]


@pytest.mark.parametrize("rules", DIGESTS)
def test_a_seed_gives_the_recorded_deals(rules):
    assert digest(rules) == DIGESTS[rules]


@pytest.mark.slow
def test_a_processor_without_modern_vector_instructions_gives_the_same_deals():
    oldest = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    result = subprocess.run(
        [sys.executable, Path(__file__)], env=oldest, capture_output=True, text=True, check=True
    )
    assert result.stdout.split() == ["generic", *DIGESTS.values()]


if __name__ == "__main__":
    from numba.core.registry import cpu_target

    print(cpu_target.target_context.codegen().magic_tuple()[1], *map(digest, DIGESTS))
