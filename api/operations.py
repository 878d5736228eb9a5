"""What a command and its method of `Database` both do. `chart_operations.py` has the same for charts and tables.

Whatever loads pandas is imported late, so that the commands that need none start quickly.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from trickbook.engine.bots.settings import DEFAULT_BOT, Lineup
from trickbook.engine.games.rules import Rules, game_of, parse_settings
from trickbook.engine.simulation import Run
from trickbook.pipelines.experiments import claims
from trickbook.pipelines.experiments.design import Experiment
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.out_file import OutFile
from trickbook.pipelines.playbooks import naming
from trickbook.pipelines.playbooks.plans import PLANS
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.simulation.jobs import choose_seed
from trickbook.pipelines.simulation.simulate import Simulation, simulate
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.summaries import keep_summaries
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import Undone, undo_source
from trickbook.pipelines.strategy.question import AdviceRequest, ask, usual_rules
from trickbook.pipelines.words.playbook import Playbook

if TYPE_CHECKING:
    from trickbook.pipelines.experiments.verdict import Verdict
    from trickbook.pipelines.playbooks.fitting import FittedPlaybook
    from trickbook.pipelines.playbooks.testing import PlaybookResult
    from trickbook.pipelines.review.job import ReviewProgress


@dataclass(frozen=True)
class Operations:
    """Unlike on a page, a playbook may be named by its file here."""

    store: Store
    settings: Sequence[str] | None = None  # as OPTION=VALUE, for whichever rules are named
    workers: Workers = ALL_CORES
    progress: Progress = silent

    def rules(self, name: Rules | str) -> Rules:
        return find_rules(self.store, name, parse_settings(self.settings or []))

    def run(self, rules: Rules | str, bots: str | tuple[str, str], seed: int | None) -> Run:
        chosen = self.rules(rules)
        if isinstance(bots, tuple):
            lineup = Lineup(*(naming.find_bot(self.store, os.fspath(each), files=True) for each in bots))
        else:
            lineup = naming.find_bots(self.store, str(bots), files=True)  # it may be a Path
        lineup.check_game(chosen)
        return Run(chosen, lineup, choose_seed(seed))

    def simulate(self, run: Run, deals: int) -> Simulation:
        result = simulate(self.store, run, deals, self.workers, self.progress)
        keep_summaries(self.store)
        return result

    def undo(self, source_id: int) -> Undone:
        undone = undo_source(self.store, source_id)
        keep_summaries(self.store)  # its deals may have passed to another source
        return undone

    def review(self, filters: Filters, limit: int | None) -> tuple[int, "ReviewProgress"]:
        """Returns how many deals were reviewed now, and how far the review of all the chosen deals is."""
        from trickbook.pipelines.review import job

        chosen = job.people_by_default(filters).resolved(self.store)
        new = job.review(self.store, chosen, limit, self.workers, self.progress)
        return new, job.standing(self.store, chosen)

    def question(self, hand: object, rules: Rules | str | None, **given: object) -> AdviceRequest:
        """For the advisor. `given` are the other arguments of `ask`."""
        cards, words = _as_text(hand), self._words(given)
        return ask(self.rules(rules or usual_rules(cards)), cards, **words)

    def experiment(
        self, name: str, rules: Rules | str | None = None, choices: object = None, **given: object
    ) -> tuple[Experiment, claims.Claim | None]:
        """`given` are the other `design.OPTIONS`."""
        options = self._words({"name": name, "try": choices, **given})
        return claims.asked_for(self.rules(rules or claims.usual_rules(name)), options)

    def verdict(self, name: str, checks: bool | None, **given: Any) -> "Verdict":
        """By default it is checked at other tables and with open cards, unless a table or a judge was chosen."""
        from trickbook.pipelines.experiments.verdict import reach_verdict

        checked = not (given.get("bots") or given.get("judge")) if checks is None else checks
        asked = self.experiment(name, **given)
        return reach_verdict(*asked, checked=checked, workers=self.workers, progress=self.progress)

    def test_playbook(
        self,
        name: str,
        against: str,
        rules: Rules | str | None,
        deals: int | None,
        matches: int | None,
        seed: int,
    ) -> "PlaybookResult":
        """A preset's card and a ready plan have rules of their own, and a plan has its own rival."""
        from trickbook.pipelines.playbooks.testing import USUAL_DEALS, try_playbook, usual_matches

        playbook, plan = naming.find_playbook(self.store, name, files=True), PLANS.get(name)
        if plan and not against:
            rival = plan.rival.bot
        else:
            rival = naming.find_bot(self.store, against or DEFAULT_BOT, files=True)
        usual = name if name in game_of(playbook.game).presets else game_of(playbook.game).default_preset
        chosen = self.rules(rules or (plan.rules if plan else usual))
        deals = USUAL_DEALS if deals is None else deals
        matches = usual_matches(chosen, deals) if matches is None else matches
        return try_playbook(
            playbook, chosen, rival, deals, matches, seed, workers=self.workers, progress=self.progress
        )

    def fit_playbook(
        self,
        rules: Rules | str,
        card_rules: int,
        seed: int,
        deals: int | None,
        file: OutFile | None,
        title: str,
    ) -> "FittedPlaybook":
        """With a `title` it is saved in the database too."""
        from trickbook.pipelines.playbooks.fitting import USUAL_FIT_DEALS, fit_playbook, titled

        chosen, deals = self.rules(rules), USUAL_FIT_DEALS if deals is None else deals
        if title:
            naming.check_title(Playbook(title, chosen.game))
        found = fit_playbook(chosen, card_rules, seed, deals, workers=self.workers, progress=self.progress)
        found = titled(found, title)
        if title:
            naming.save_playbook(self.store, found.playbook)
        if file:
            file.write(found.playbook.to_toml().encode())
        return found

    def save_playbook(self, name: str) -> str:
        """Returns its name as a bot."""
        playbook = naming.find_playbook(self.store, name, files=True)
        naming.save_playbook(self.store, playbook)
        return playbook.name

    def _words(self, given: Mapping[str, object]) -> dict[str, str]:
        """The arguments as text, with any playbook among the `bots` written out."""
        words = {key: _as_text(value) for key, value in given.items() if value is not None}
        return words | {"bots": naming.written_out(self.store, words.get("bots", ""), files=True)}


def plain(value: object) -> Any:
    """With Python's own numbers and lists in place of those of numpy and pandas."""
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def _as_text(given: object) -> str:
    value = plain(given)
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)
