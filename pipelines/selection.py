"""Which deals a user asks about."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, TypeAlias

from trickbook.engine.bots.settings import DEFAULT_BOT
from trickbook.engine.errors import UsageError
from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import PRESETS
from trickbook.engine.language import later, tr, whole_number
from trickbook.pipelines.competitions import DEFAULT, find_competition
from trickbook.pipelines.house_rules import find_rules
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.sources import check_source, no_such_source
from trickbook.pipelines.wording import not_among

PEOPLE, MADE_UP = "people", "made-up"
FILTERS = ("game", "rules", "played_by", "source", "player", "since", "until", "pool", "competition")
_LISTABLE = ("game", "rules", "played_by", "source", "player", "competition")

_Sql: TypeAlias = tuple[str, list[object]]


@dataclass(frozen=True)
class Filters:
    game: str | None = None
    rules: str | None = None
    played_by: str | None = None  # PEOPLE, MADE_UP people, or the bots' name
    source: int | None = None
    player: str | None = None
    since: date | None = None
    until: date | None = None
    pool: bool = False  # count rule sets, and people and bots, together
    baseline: str = DEFAULT_BOT  # the bots that people are compared with; only a guide names others
    lists: tuple[tuple[str, tuple[Any, ...]], ...] = ()  # filters with several values, of which any may fit
    competition: str | None = None  # its name, or DEFAULT

    @staticmethod
    def parse(given: Mapping[str, object]) -> "Filters":
        """Read filters from a URL, a guide or keyword arguments."""
        for key in given.keys() - set(FILTERS):
            raise not_among(later("There is no filter “{name}”. Choose from: {choices}."), key, FILTERS)
        text = {key: str(value) for key, value in given.items() if value is not None and value != ""}
        game, source = text.get("game", "").lower(), text.get("source", "")
        if game and game not in GAMES:
            raise not_among(later("There is no game “{name}”. Choose from: {choices}."), game, GAMES)
        if source and whole_number(source, range(2**31)) is None:
            raise no_such_source(source[:40])
        read = {"game": game or None, "source": int(source) if source else None}
        days = {key: _day(text.get(key)) for key in ("since", "until")}
        pool = text.get("pool", "").lower() in ("true", "1")
        fields: dict[str, Any] = {**text, **read, **days, "pool": pool}
        return Filters(**fields)

    @staticmethod
    def parse_lists(given: Mapping[str, object]) -> "Filters":
        """As `parse`, for a program, which may give a list of values."""
        single, lists = dict(given), []
        for key, values in given.items():
            if key in _LISTABLE and isinstance(values, Iterable) and not isinstance(values, str):
                read = tuple(dict.fromkeys(getattr(Filters.parse({key: each}), key) for each in values))
                if not read or None in read:
                    raise UsageError(tr("The list for {name} is empty, or has an empty value.", name=key))
                single[key] = read[0] if len(read) == 1 else None
                lists += [(key, read)] * (len(read) > 1)
        return replace(Filters.parse(single), lists=tuple(lists))

    def one_by_one(self, *keys: str) -> list["Filters"]:
        """For each combination of the values that are listed for these filters, the filters with just those."""
        for key, values in self.lists:
            if key in keys:
                rest = replace(self, lists=tuple(each for each in self.lists if each[0] != key))
                return [each for value in values for each in replace(rest, **{key: value}).one_by_one(*keys)]
        return [self]

    def as_text(self) -> dict[str, str]:
        """What `parse` reads back."""
        given = {key: getattr(self, key) for key in FILTERS}
        return {
            key: "true" if value is True else str(value)
            for key, value in given.items()
            if value is not None and value is not False
        }

    def resolved(self, store: Store) -> "Filters":
        """With the rules and the competition under their full names, and the game filled in."""
        if self.since and self.until and self.since > self.until:
            raise UsageError(
                tr("The first date, {since}, is after the last, {until}.", since=self.since, until=self.until)
            )
        lists = dict(self.lists)
        for source in lists.get("source", ()):
            with store.read() as connection:
                check_source(connection, source)
        for key in lists.keys() & {"rules", "competition"}:
            lists[key] = tuple(
                getattr(replace(self, lists=(), **{key: each}).resolved(store), key) for each in lists[key]
            )
        competition = self.competition and (find_competition(store, self.competition) or DEFAULT)
        named = replace(self, lists=tuple(lists.items()), competition=competition)
        if self.rules is None:
            return named
        rules = find_rules(store, self.rules)
        if self.game and self.game != rules.game:
            game = tr(GAMES[self.game].title)
            raise UsageError(tr("{rules} is not a rule set of {game}.", rules=rules.name, game=game))
        return replace(named, game=rules.game, rules=rules.name)

    def condition(self) -> _Sql:
        """Resolved filters as SQL on deal_rows, with its values."""
        cohorts, values = self.cohort_condition()
        deals, more = self.deal_condition()
        return f"cohort_id IN (SELECT cohort_id FROM cohorts WHERE {cohorts}) AND {deals}", values + more

    def cohort_condition(self) -> _Sql:
        """The filters that the table `cohorts` can answer. Without `played_by`, every kind of player passes."""
        if either := self._either(Filters.cohort_condition, "played_by"):
            return either
        who: _Sql = ("bots = ?", [self.played_by])
        if self.played_by == MADE_UP:
            who = ("made_up", [])
        elif self.played_by == PEOPLE:
            one_kind, values = self.one_kind_of_people()
            who = (f"bots IS NULL AND {one_kind}", values)
        return _all_of((True, self._rules_condition()), (self.played_by, who))

    def one_kind_of_people(self) -> _Sql:
        """SQL on `cohorts` that leaves out made-up people, unless no real people pass the filters.

        Dates do not decide it: a week without games must not bring the demo back.
        """
        rules, values = self._rules_condition()
        deals, more = replace(self, since=None, until=None).deal_condition()
        real = f"SELECT cohort_id FROM cohorts WHERE bots IS NULL AND NOT made_up AND {rules}"
        results, most = replace(self, since=None, until=None).result_condition()
        rows = "shares" if self.source is None and self.player is None and not self.lists else "deal_rows"
        return (
            f"""NOT (made_up AND EXISTS (
                SELECT 1 FROM {rows} WHERE cohort_id IN ({real}) AND {deals}
                UNION ALL SELECT 1 FROM result_rows WHERE cohort_id IN ({real}) AND {results}))""",
            values + more + values + most,
        )

    def _rules_condition(self) -> _Sql:
        if either := self._either(Filters._rules_condition, "game", "rules", "competition"):
            return either
        named = f"bots IS NULL AND coalesce(competition, '{DEFAULT}') = ?"
        within, values = _all_of((self.competition, (named, [self.competition])))
        rules: _Sql = ("rules = ?", [self.rules])
        if self.rules in PRESETS:
            # A preset of which no deal is stored stands for its variations, which charts then name in full.
            # The demo has every preset, and must not hide a club's variation of one.
            whose = "bots IS NULL AND NOT made_up" if self.played_by == PEOPLE else "true"
            stored = f"SELECT rules FROM cohorts JOIN shares USING (cohort_id) WHERE {whose}"
            if self.source is not None:
                stored += f" AND source_id = {self.source:d}"
            stored += f" AND {within}"
            either_name = f"(rules = ? OR starts_with(rules, ? || ' ') AND ? NOT IN ({stored}))"
            rules = (either_name, [*[self.rules] * 3, *values])
        return _all_of(
            (self.game, ("game = ?", [self.game])), (self.rules, rules), (self.competition, (within, values))
        )

    def deal_condition(self) -> _Sql:
        """The other filters, on deal_rows."""
        if either := self._either(Filters.deal_condition, "source", "player"):
            return either
        held = "deal_id IN (SELECT deal_id FROM holdings WHERE source_id = ?)"
        seated = f"seating_id IS NOT NULL AND seating_id IN (SELECT seating_id FROM seats WHERE {IS_PLAYER})"
        return _all_of(
            (self.source, (f"(source_id = ? OR {held})", [self.source] * 2)),
            (self.player, (seated, [self.player] * 2)),
            (self.since, ("played_on >= ?", [self.since])),
            (self.until, ("played_on <= ?", [self.until])),
        )

    def result_condition(self) -> _Sql:
        """As `deal_condition`, on result_rows."""
        if either := self._either(Filters.result_condition, "source"):
            return either
        held = "result_id IN (SELECT result_id FROM result_rows WHERE source_id = ?)"
        return _all_of(
            (self.source, (held, [self.source])), (True, replace(self, source=None).deal_condition())
        )

    def _either(self, condition: Callable[["Filters"], _Sql], *keys: str) -> _Sql | None:
        """The condition for any of the values, if one of these filters is a list."""
        each = self.one_by_one(*keys)
        if each == [self]:
            return None
        parts = list(map(condition, each))
        any_part = " OR ".join(f"({sql})" for sql, _ in parts)
        return f"({any_part})", [value for _, values in parts for value in values]


# On the view `seats`, given a name twice. A spelling that has been merged still finds its real player.
IS_PLAYER = "player = coalesce(if(made_up, NULL, (SELECT min(name) FROM aliases WHERE spelling = ?)), ?)"


def _all_of(*parts: tuple[object, _Sql]) -> _Sql:
    used = [part for given, part in parts if given is not None]
    return " AND ".join(sql for sql, _ in used) or "true", [value for _, values in used for value in values]


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat(text[:10] if text[10:11] in " T" else text) if text else None
    except ValueError:
        raise UsageError(tr("“{text}” is not a date. Write it as 2026-05-31.", text=str(text)[:40])) from None
