"""Train `veteran` from a seed, and write its weights into engine/bots/veteran. docs/bots.md tells the method."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the products are too small to share

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import call_lessons
import card_lessons
import numpy as np
from learner import BATCH, Learner
from mixing import mixed_rules, mixed_styles

from trickbook.engine.bots.veteran.call_inputs import CALL_ROWS
from trickbook.engine.bots.veteran.card_inputs import CARD_ROWS
from trickbook.engine.bots.veteran.weights import blank_networks, fill
from trickbook.engine.core.deal import blank_deals
from trickbook.engine.core.dice import Dice
from trickbook.engine.core.records import Array
from trickbook.engine.core.table import Table
from trickbook.engine.games.match import Match
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rulebook import rulebook

SUBJECTS = {"cards": (card_lessons, CARD_ROWS), "calls": (call_lessons, CALL_ROWS)}
ROUND = 16 * BATCH  # lessons that are gathered with the same weights, and shuffled
TABLE = 512  # lessons from one choice of rules and players
RULE_SETS = 1000
WARM_UP = 300_000  # lessons


class Stage(NamedTuple):
    purpose: str
    millions: float  # of lessons, each used once
    first_rate: float
    last_rate: float
    self_play: bool  # if not, `basic` plays the deals out, which is ten times as quick


SCHEDULES = {
    "klaverjassen": [
        Stage("cards", 32, 3e-3, 2e-4, False),
        Stage("calls", 4, 3e-3, 2e-4, False),
        Stage("cards", 50, 1e-3, 1e-5, True),
        Stage("calls", 4, 1e-3, 1e-5, True),
        Stage("cards", 26, 4e-4, 1e-5, True),
    ],
    "kruisjassen": [Stage("cards", 12, 3e-3, 2e-4, False), Stage("cards", 10, 1e-3, 1e-5, True)],
    "tarneeb": [
        Stage("cards", 24, 3e-3, 2e-4, False),
        Stage("calls", 3, 3e-3, 2e-4, False),
        Stage("cards", 16, 1e-3, 1e-5, True),
        Stage("calls", 3, 1e-3, 1e-5, True),
    ],
}


def whole_numbers(learners: dict[str, Learner]) -> dict[str, Array]:
    return {
        f"{purpose}.{field}": values
        for purpose, learner in learners.items()
        for field, values in learner.whole_numbers().items()
    }


def run_stage(game: str, stage: Stage, learners: dict[str, Learner], random: np.random.Generator) -> None:
    subject, networks, total = SUBJECTS[stage.purpose][0], blank_networks(), int(1e6 * stage.millions)
    match, dice = Match.new(seed=random.integers(1 << 40)), Dice.new()
    tables, deal, lessons = Table.array(2), blank_deals(1)[0], subject.Lesson.array(ROUND + TABLE)
    as_bytes = lessons.view(f"V{lessons.itemsize}")  # numpy shuffles records slowly, field by field
    rulebooks = [rulebook(mixed_rules(game, stage.purpose, random)) for _ in range(RULE_SETS)]
    for start in range(0, total, ROUND):
        fill(networks, whole_numbers(learners))
        count = 0
        while count < ROUND:
            rules = rulebooks[random.integers(RULE_SETS)]
            styles = mixed_styles(stage.purpose, stage.self_play, networks.ctypes.data, random)
            count += subject.gather(rules, styles, match, dice, tables, deal, lessons[count : count + TABLE])
        for step, chosen in enumerate(random.permutation(ROUND).reshape(-1, BATCH)):
            done = start + (step + 1) * BATCH
            rate = np.interp(done, (0, total), (stage.first_rate, stage.last_rate)) * min(1, done / WARM_UP)
            subject.teach(learners[stage.purpose], as_bytes[chosen].view(lessons.dtype), rate)


def train(game: str, seed: int, checkpoints: Path) -> dict[str, Array]:
    """A stage that has a checkpoint is not trained again."""
    learners: dict[str, Learner] = {}
    for number, stage in enumerate(SCHEDULES[game], 1):
        random, started = np.random.default_rng([seed, list(GAMES).index(game), number]), time.process_time()
        if stage.purpose not in learners:
            learners[stage.purpose] = Learner(SUBJECTS[stage.purpose][1], random)
        checkpoint = checkpoints / f"{game}-{seed}-{number}.npz"
        if checkpoint.exists():
            learners[stage.purpose].load(checkpoint)
            continue
        run_stage(game, stage, learners, random)
        learners[stage.purpose].save(checkpoint)
        print(
            f"{game}: stage {number} ({stage.purpose}) took {time.process_time() - started:.0f} s", flush=True
        )
    return whole_numbers(learners)


def main() -> None:
    root = Path(__file__).parents[2]
    parser = argparse.ArgumentParser(prog="python tools/train_veteran", description=__doc__)
    parser.add_argument("--game", action="append", choices=GAMES, help="all of them if none is named")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=root / "build/veteran")
    parser.add_argument("--into", type=Path, default=root / "engine/bots/veteran")
    arguments = parser.parse_args()
    arguments.checkpoints.mkdir(parents=True, exist_ok=True)
    for game in arguments.game or GAMES:
        np.savez_compressed(
            arguments.into / f"{game}.npz", **train(game, arguments.seed, arguments.checkpoints)
        )


if __name__ == "__main__":
    main()
