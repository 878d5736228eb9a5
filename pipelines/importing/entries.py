"""From a row's fields to an entry: its values, its rules, and who played."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from trickbook.engine.errors import RulesError, TrickbookError, UnreadableError
from trickbook.engine.games.rules import Rules, own_settings
from trickbook.engine.language import tr, whole_number
from trickbook.pipelines.batch import Cohort, against, opponent_in
from trickbook.pipelines.importing.fields import AMOUNT_READERS, AMOUNTS, READERS, WITHOUT_DEALS
from trickbook.pipelines.importing.labels import Labels, clean_name, seating
from trickbook.pipelines.readers.cells import tidy, words
from trickbook.pipelines.readers.dates import day_orders, read_date
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.readers.teams import is_doubtful_split, split_team
from trickbook.pipelines.readers.vocabulary import TEAMS, key

_OF_A_COHORT = ("rules", "options", "origin", "bots", "bots_version", "seed", "competition")
_MOST_DOUBTFUL_TEAMS = 30
_YEAR_FIRST = re.compile(r"\d{4}-")
_NAMELESS = re.compile(r"#\d+")  # how an export keeps apart matches that have no name


class Entry(NamedTuple):
    values: dict[str, Any]  # as `READERS` give them; what is unknown is absent
    cohort: Cohort
    labels: Labels


class Entries:
    """Reads the rows of one file."""

    def __init__(
        self,
        reading: Reading,
        find_rules: Callable[[str], Rules],
        find_competition: Callable[[str], str | None] = str,
    ) -> None:
        self.reading, self._options, self._findings = reading, reading.options, reading.findings
        self._find_rules, self._find_competition = find_rules, find_competition
        self._competitions: dict[str, str | None] = {}
        self._unknown_rules: dict[str, str] = {}
        self._cohort = lru_cache(maxsize=256)(self._find_cohort)
        self._labels = lru_cache(maxsize=256)(self._find_labels)
        self._date = lru_cache(maxsize=256)(self._read_date)
        self.is_export = False

    def read(self, fields: Mapping[str, object]) -> Entry:
        return self.of_values(self._values(_maker_by_seat(fields)))

    def of_values(self, values: dict[str, Any]) -> Entry:
        get = values.get
        cohort = self._cohort(*map(get, _OF_A_COHORT))
        if cohort.seed is None:
            match = get("match")
        else:
            values["match_no"], match = _match_number(values), None
        detail, teams, of_people = get("detail"), get("teams", ()), cohort.bots is None
        names_its_sides = detail in WITHOUT_DEALS and (detail != MATCH or any(teams))
        needs_players, needs_date = of_people and not names_its_sides, of_people and "evening" not in values
        labels = self._labels(match, get("date"), get("players", ()), teams, needs_players, needs_date)
        return Entry(values, cohort, labels)

    def _values(self, fields: Mapping[str, object]) -> dict[str, Any]:
        values, readers = {}, AMOUNT_READERS if str(fields.get("detail")) in AMOUNTS else READERS
        for name, value in fields.items():
            read = readers.get(name) or readers.get(name := "_".join(words(name[:40])))
            if read is None:
                self.reading.note(tr("“{name}” was not understood, and is left out.", name=name))
            elif value or value not in (None, "", []):
                try:
                    values[name] = read(value)
                except TrickbookError as error:
                    raise UnreadableError(tr("{field}: {problem}", field=name, problem=error)) from None
        if not values:
            raise UnreadableError(tr("none of the fields of a deal are here."))
        return values

    def _find_cohort(
        self,
        name: str | None,
        options: tuple[tuple[str, str], ...] | None,
        origin: str | None,
        bots: str | None,
        version: int | None,
        seed: int | None,
        competition: str | None,
    ) -> Cohort:
        self.is_export |= origin is not None
        rules = self._rules(name, options)
        if origin in ("imported", "made-up") and bots:
            raise UnreadableError(
                tr("the deal is marked as people's, but names bots. Leave one of the two out.")
            )
        if origin == "played" or opponent_in(bots):
            return Cohort(rules, against(clean_name(opponent_in(bots) or bots) or "unknown"))
        if origin == "simulated" or bots:
            return Cohort(rules, clean_name(bots) or "unknown", version, seed)
        if origin == "made-up" and not self._options.demo:
            self.reading.note(tr("This file holds made-up games, which never count with real ones."))
        made_up = origin == "made-up" or self._options.demo
        return Cohort(rules, made_up=made_up, competition=self._competition(competition))

    def _competition(self, name: str | None) -> str | None:
        if name is None:
            self._findings.lacks_competition = True
            return self._options.competition
        own = self._competitions.setdefault(tidy(name).casefold(), self._find_competition(name))
        if self._options.competition not in (None, own):
            self.reading.note(tr("Games that name their own competition keep it: {name}.", name=name))
        return own

    def _rules(self, name: str | None, options: tuple[tuple[str, str], ...] | None) -> Rules:
        if name is None:
            return self.reading.given_rules().changed(dict(options or ()))
        rules = self._named_rules(name).changed(dict(options or ()))
        if options is None:
            rules = rules.changed(own_settings(rules, self._options.settings))
        if self._options.rules and self.reading.rules and rules.preset != self.reading.rules.preset:
            self.reading.note(tr("Deals that name their own rules keep them: {rules}.", rules=rules.name))
        return rules

    def _named_rules(self, name: str) -> Rules:
        """Unknown names are remembered too, since looking for house rules opens the database."""
        if name not in self._unknown_rules:
            try:
                return self._find_rules(name)
            except RulesError as error:
                self._unknown_rules[name] = str(error)
        raise RulesError(self._unknown_rules[name])

    def _find_labels(
        self,
        match: str | None,
        day: str | None,
        players: tuple[str | None, ...],
        teams: tuple[str | None, ...],
        needs_players: bool,
        needs_date: bool,
    ) -> Labels:
        teams = tuple(team and self._team(tidy(team)) for team in teams)
        seats, played_on = seating(players, teams), self._date(day) if day else None
        if needs_players and not any(seats[:4]):
            self._findings.lacks_players = True
            seats = seating(tuple(self._options.players), teams)
        if needs_date and not played_on:
            self._findings.lacks_date, played_on = True, self._options.played_on
        return Labels(None if _NAMELESS.fullmatch(match or "") else clean_name(match), played_on, *seats)

    def _read_date(self, text: str) -> date:
        day = read_date(text)
        if not _YEAR_FIRST.match(text) and day_orders([text]) == {"either"}:
            self.reading.note(tr("Dates are read with the day first: 6/3 is 6 March."))
        return day

    def _team(self, written: str) -> str:
        team = self._options.teams.get(written, written)
        if is_doubtful_split(team) and len(self._findings.doubtful_teams) < _MOST_DOUBTFUL_TEAMS:
            names = self._findings.doubtful_teams[written] = split_team(team) or (team,)
            self.reading.note(
                tr("“{team}” is read as the two players “{a}” and “{b}”.", team=team, a=names[0], b=names[1])
                if len(names) == 2
                else tr("“{team}” is read as one name, and not as two players.", team=team)
            )
        return team


def _maker_by_seat(fields: Mapping[str, object]) -> Mapping[str, object]:
    """The maker may be given as on a sheet: by name, or as a team."""
    maker, players = fields.get("maker"), fields.get("players")
    if not isinstance(maker, str) or maker.isdecimal():
        return fields
    if isinstance(players, list) and maker in players:
        return {**fields, "maker": players.index(maker)}
    return {"maker_team": maker, **fields, "maker": None} if key(maker) in TEAMS else fields


def _match_number(values: Mapping[str, Any]) -> int:
    number = whole_number(values.get("match", ""), range(10**9))
    if number is None or "deal" not in values:
        raise UnreadableError(
            tr("a deal with a seed needs the numbers of its match and deal. Add them, or leave the seed out.")
        )
    return number
