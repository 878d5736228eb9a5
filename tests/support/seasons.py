"""Made-up seasons, written out in the many ways that secretaries keep them."""

import io
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import accumulate

import xlsxwriter

NAMES = [
    "Anna",
    "Bram",
    "Cor",
    "Dirk",
    "Els",
    "Jan B.",
    "Gré",
    "Hein van Dam",
    "Ilse",
    "Joop",
    "Kees",
    "Lies",
]
MONTHS = ["jan", "feb", "mrt", "apr", "mei", "jun", "jul", "aug", "sep", "okt", "nov", "dec"]
KNOWN = {"name": "Naam", "total": "Totaal", "subtotal": "Subtotaal", "average": "Gem.", "place": "Plaats"}
KNOWN |= {
    "penalty": "Strafpunten",
    "carried": "Vorige stand",
    "points": "Punten",
    "round": "Ronde",
    "date": "Datum",
}
ODD_WORDS = [
    "Blik",
    "Zeg",
    "Kwast",
    "Foep",
    "Riedel",
    "Snor",
    "Plof",
    "Wiek",
    "Gruis",
    "Tjak",
    "Vlerk",
    "Lorre",
]


@dataclass
class Season:
    dice: object
    rounds: dict  # of each player, for each day: three totals, or none for an absence
    days: list
    words: dict
    extra: Counter = field(default_factory=Counter)  # what counts beside the evenings

    def evening(self, name, day):
        return sum(self.rounds[name][day])

    def so_far(self, name, last):
        return sum(self.evening(name, day) for day in self.days if day <= last)

    def present(self, day):
        return sorted(
            (name for name in self.rounds if self.rounds[name][day]),
            key=lambda name: -self.evening(name, day),
        )

    @property
    def truth(self):
        """Each player's total, and the days that they played on."""
        played = {name: {day.isoformat() for day in days if days[day]} for name, days in self.rounds.items()}
        return {
            name: (self.so_far(name, date.max) + self.extra[name], days)
            for name, days in played.items()
            if days
        }


def make_season(dice, odd_headers):
    names = dice.sample(NAMES, dice.randint(4, 12))
    first = date(2025, 9, 5) + timedelta(weeks=dice.randint(0, 20))
    days = [first + timedelta(weeks=2 * week) for week in range(dice.randint(2, 8))]
    rounds = {
        name: {
            day: [round(dice.gauss(1560, 230)) for _ in range(3)] if index < 3 or dice.random() < 0.85 else []
            for day in days
        }
        for index, name in enumerate(names)
    }
    odd = dict(zip(KNOWN, dice.sample(ODD_WORDS, len(KNOWN)), strict=True))
    words = {kind: odd[kind] if odd_headers and dice.random() < 0.7 else word for kind, word in KNOWN.items()}
    return Season(dice, rounds, days, words)


def written(day, with_year=True):
    return f"{day.day}-{day.month}-{day.year}" if with_year else f"{day.day} {MONTHS[day.month - 1]}"


def text_of(rows):
    return "\n".join(";".join(str(cell or "") for cell in row) for row in rows)


def workbook(sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, [cell or None for cell in row])
    return file.getvalue()


def _footers(season, rows, skipped, twists):
    """Under the columns of figures, which start after `skipped` others."""
    columns = [[cell for cell in column if cell] for column in zip(*rows, strict=True)][skipped:]
    label, footers = [""] * (skipped - 1), []
    if "sum row" in twists:
        footers += [[*label, season.words["subtotal"], *map(sum, columns)]]
    if "average row" in twists:
        footers += [
            [*label, season.words["average"], *(round(sum(each) / max(1, len(each))) for each in columns)]
        ]
    return footers


def _penalties(season, twists):
    return {name: season.dice.choice([0, 0, 100, 250]) * ("penalty" in twists) for name in season.rounds}


def by_season(season, twists):
    """A column for each evening."""
    words, days, names = season.words, season.days, list(season.rounds)
    penalty = _penalties(season, twists)
    carried = {name: season.dice.randint(11_000, 16_000) * ("carried" in twists) for name in names}
    season.extra.update({name: carried[name] - penalty[name] for name in names})
    evenings = {name: [season.evening(name, day) for day in days] for name in names}
    total = {name: sum(evenings[name]) + season.extra[name] for name in names}
    columns = [(words["carried"], carried)] * ("carried" in twists)
    for index, day in enumerate(days):
        columns += [(written(day, "no years" not in twists), {name: evenings[name][index] for name in names})]
        if "subtotals" in twists and index % 2:
            columns += [
                (words["subtotal"], {name: sum(evenings[name][index - 1 : index + 1]) for name in names})
            ]
    columns += [(words["penalty"], penalty)] * ("penalty" in twists)
    columns += [(words["total"], total)] * bool(twists & {"total", "penalty", "carried"})
    means = {name: round(sum(each) / max(1, sum(map(bool, each)))) for name, each in evenings.items()}
    columns += [(words["average"], means)] * ("average" in twists)
    names.sort(key=lambda name: -total[name])
    placed = "places" in twists
    rows = [
        [*[place] * placed, name, *(figures[name] for _, figures in columns)]
        for place, name in enumerate(names, 1)
    ]
    header = [*[words["place"]] * placed, words["name"], *(title for title, _ in columns)]
    return text_of(
        [[f"Competitie {days[0].year}"], header, *rows, *_footers(season, rows, 1 + placed, twists)]
    )


def running(season, twists):
    """The standings after each evening."""
    days = season.days
    rows = [[name, *accumulate(season.evening(name, day) for day in days)] for name in season.rounds]
    header = [season.words["name"], *(written(day, "no years" not in twists) for day in days)]
    return text_of([[f"Competitie {days[0].year}"], header, *rows, *_footers(season, rows, 1, twists)])


def _an_evening(season, day, twists):
    words, penalty, names = season.words, _penalties(season, twists), season.present(day)
    season.extra.subtract({name: penalty[name] for name in names})
    has_rounds, has_total = "rounds" in twists, bool(twists & {"total", "penalty"})
    header = [*(f"{words['round']} {number}" for number in (1, 2, 3))] if has_rounds else [words["points"]]
    header += [words["penalty"]] * ("penalty" in twists) + [words["total"]] * has_total
    rows = []
    for name in sorted(names, key=lambda name: penalty[name] - season.evening(name, day)):
        figures = season.rounds[name][day] if has_rounds else [season.evening(name, day)]
        rows += [
            [
                name,
                *figures,
                *[penalty[name]] * ("penalty" in twists),
                *[sum(figures) - penalty[name]] * has_total,
            ]
        ]
    return [words["name"], *header], rows + _footers(season, rows, 1, twists)


def _standings(season, last):
    totals = {name: season.so_far(name, last) + season.extra[name] for name in season.rounds}
    return sorted(((name, total) for name, total in totals.items() if total), key=lambda row: -row[1])


def by_player(season, twists):
    """A row for each player's evening."""
    rows = []
    for day in season.days:
        header, evening = _an_evening(season, day, twists)
        rows += [
            [written(day) * (index == 0 or ("dated once" not in twists and row[0] in season.rounds)), *row]
            for index, row in enumerate(evening)
        ]
    return text_of([[season.words["date"], *header], *rows])


def by_worksheet(season, twists):
    """A worksheet for each evening."""
    sheets = {}
    for day in season.days:
        header, rows = _an_evening(season, day, twists)
        sheets[written(day, "no years" not in twists)] = [
            [f"Competitie {season.days[0].year}"],
            header,
            *rows,
        ]
    if "standings" in twists:
        title = f"{season.words['subtotal']} {written(season.days[-1] + timedelta(1))}"
        sheets[title] = [[season.words["name"], season.words["total"]], *_standings(season, date.max)]
    return workbook(sheets)


def as_lists(season, twists):
    lines = []
    for index, day in enumerate(season.days):
        lines += [written(day, "no years" not in twists or not index)]
        lines += [
            f"{place}. {name} {season.evening(name, day)}"
            for place, name in enumerate(season.present(day), 1)
        ]
        if "sum row" in twists:
            lines += [
                f"{season.words['subtotal']} {sum(season.evening(name, day) for name in season.rounds)}"
            ]
        if "standings" in twists and index:
            lines += [f"{season.words['total']}:"]
            lines += [
                f"{place}. {name} {total}" for place, (name, total) in enumerate(_standings(season, day), 1)
            ]
    return "\n".join(lines)


def by_day(season, twists):
    """A column for each player."""
    names, has_total = list(season.rounds), "total" in twists
    figures = [[season.evening(name, day) for name in names] for day in season.days]
    rows = [
        [written(day), *row, *[sum(row)] * has_total] for day, row in zip(season.days, figures, strict=True)
    ]
    header = [season.words["date"], *names, *[season.words["total"]] * has_total]
    return text_of([header, *rows, *_footers(season, rows, 1, twists)])


LAYOUTS = [by_season, running, by_player, by_worksheet, as_lists, by_day]
PLAIN_TWISTS = ["total", "average", "places", "rounds", "dated once", "no years", "sum row", "average row"]
TWISTS = [*PLAIN_TWISTS, "penalty", "carried", "subtotals", "standings"]


def standings_of(rows):
    """As `Season.truth`, from a reader's rows. An evening's own total stands against its rounds."""
    evenings, extra = defaultdict(lambda: defaultdict(Counter)), Counter()
    for row in rows:
        assert not row.problem, row
        fields = row.fields
        name = next(filter(None, (*fields.get("players", ()), *fields.get("teams", ()))))
        if fields["detail"] in ("carried", "adjustment"):
            extra[name] += fields["score"][0]
        else:
            evenings[name][fields.get("date") or fields.get("evening")][fields["detail"]] += fields["score"][
                0
            ]
    return {
        name: (extra[name] + sum(each["evening"] or each["round"] for each in days.values()), set(days))
        for name, days in evenings.items()
    }
