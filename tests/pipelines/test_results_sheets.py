"""Reading results without deals, in the shapes that secretaries keep them in."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.commands import trickbook
from support.importing import imported, read
from support.outside import reference_file
from support.runs import rows
from support.sheets import STANDARD
from trickbook.engine.errors import TrickbookError
from trickbook.engine.language import Language, speaking, spoken
from trickbook.pipelines.club.evening import evening_sheet
from trickbook.pipelines.export.blanks import RESULT_SHEETS, score_sheet
from trickbook.pipelines.importing.labels import Labels, seating
from trickbook.pipelines.readers.result_sheets.sizes import RESULT_DETAILS

REFERENCES = (
    *("winners.csv", "evening-list.txt", "league-matches.csv", "by-table.csv"),
    *("by-player.csv", "season.xlsx", "tarneeb-results.csv"),
)
MATCH = "2025-10-03 r1 A & B 1712 C & D 1388"
TWO = ["2025-10-03 Anna 5100", "2025-10-03 Jan van Dam 4800"]
ROUNDS = ["2025-10-03 r1 Anna 1700", "2025-10-03 r2 Anna 1500"]
SEASON = ["2025-10-03 Anna 5100", "2025-10-03 Bram 4800", "2026-01-09 Anna 4900"]
WITH_PITS = [f"{result} pits {pits}" for result, pits in zip(SEASON, (1, 0, 0), strict=True)]


def told(text, rules="amsterdam", **said):
    """Each result in a few words."""
    found = []
    for row in read(text.replace("|", "\n") if isinstance(text, str) else text, rules, **said)[0]:
        get = row.fields.get
        teams = Labels(None, None, *seating(get("players", ()), get("teams", ()))).teams
        sides = [part for side in zip(teams, get("score", (None, None)), strict=True) for part in side]
        marks = [get("winner") and f"won by {get('winner')}", get("credited") and "credited"]
        marks += [f"pits {get('pits')[0]}"] if get("pits") else []
        parts = [get("date") or get("evening"), get("round") and f"r{get('round')}", *sides, *marks]
        is_result = get("detail") in RESULT_DETAILS
        found.append(row.problem or (" ".join(map(str, filter(None, parts))) if is_result else "deal"))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", REFERENCES)
def test_the_reference_files_give_their_standings(name, store):
    expected = json.loads(reference_file("club/expected.json").read_text("utf-8"))[name]
    assert trickbook("import", reference_file(f"club/{name}"), *expected["args"]).status == 0
    assert rows(store, "SELECT count(*) FROM deals") == [(0,)]
    if "matches" in expected:
        found = rows(store, "SELECT count(*), sum(score_a), sum(score_b) FROM matches")
        assert found == [(expected["matches"], *expected["score"])]
    table = trickbook(
        "standings", "--json", *(["--best", expected["best"]] if "best" in expected else [])
    ).json
    for row in table if "standings" in expected else ():
        assert expected["standings"].pop(row["player"]).items() <= row.items()
    assert not expected.get("standings")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Datum;Ronde;Speler 1;Speler 2;Punten;Speler 3;Speler 4;Punten|3-10-2025;1;A;B;1712;C;D;1388",
            [MATCH],
        ),
        ("Date,Round,North,East,South,West,NS,EW|2025-10-03,1,A,C,B,D,1712,1388", [MATCH]),
        ("Datum;Ronde;Wij;Zij;Punten wij;Punten zij|3-10-2025;1;A en B;C/D;1.712;1.388", [MATCH]),
        ("Datum;Boom;Thuis;Uit;Uitslag|3-10-2025;1;A & B;C & D;1712 - 1388", [MATCH]),
        ("Datum;Ronde;Team;Punten;Roem;Team;Punten;Roem|3-10-2025;1;A+B;1412;300;C+D;1180;208", [MATCH]),
        ("Uitslag 3 oktober 2025||Ronde 1|Tafel;Paar 1;Score;Paar 2;Score|1;A & B;1712;C & D;1388", [MATCH]),
        (
            "Date,Round,A1,A2,B1,B2,Score A,Score B|2025-10-03,1,K,B,C,D,1712,1388|Total,,,,,,1712,1388",
            [MATCH.replace("A", "K")],
        ),
        ("Datum;Ronde;Ali & B;C & D|3-10-2025;1;1712;1388", [MATCH.replace("A", "Ali")]),
        (
            "التاريخ,الجولة,الفريق الأول,الفريق الثاني,نقاط الفريق الأول,نقاط الفريق الثاني|٣/١٠/٢٠٢٥,١,A و B,C و D,١٧١٢,١٣٨٨",
            [MATCH],
        ),
        (
            "Datum;Ronde;Paar A;Paar B;Wij;Zij|3-10-2025;1;A & B;C & D;1712;1388|;;E & F;vrij;1600;|;2;A & B;E & F;;",
            [MATCH, "2025-10-03 r1 E & F 1600 credited"],
        ),
        ("Tafel;Wij;Zij|1;1712;1388|2;1401;1650", ["1712 1388", "1401 1650"]),
        ("Winnaars;Verliezers|A & B;C & D|C & A;B & D", ["A & B C & D won by a", "C & A B & D won by a"]),
        (
            "Team A,Team B,Winner|A & B,C & D,D & C|A & B,C & D,A",
            ["A & B C & D won by b", "A & B C & D won by a"],
        ),
        ("Winners,Points,Losers,Points|A & B,1712,C & D,1388", ["A & B 1712 C & D 1388 won by a"]),
        ("Datum;Naam;Punten|3-10-2025;Anna;5100|;Jan van Dam;4800|;Cor;afw|;Daan;-", TWO),
        (
            "Vrijdag 3 oktober 2025|Plaats;Voornaam;Tussenvoegsel;Achternaam;Totaal|1;Anna;;;5100|2;Jan;van;Dam;4800",
            TWO,
        ),
        ("Datum;Anna;Jan van Dam;Cor|3-10-2025;5100;4800;|17-10-2025;;;4700", [*TWO, "2025-10-17 Cor 4700"]),
        (
            "Datum: 3-10-2025|Naam;1e boom;2e boom;Totaal;Marsen|Anna;1700;stil 1600;3300;2|Bram;afw;afw;5000;",
            [
                "2025-10-03 r1 Anna 1700",
                "2025-10-03 r2 Anna 1600 credited pits 2",
                "2025-10-03 Bram 5000 credited",
            ],
        ),
        ("Date,Player,Round,Score|2025-10-03,Anna,1,1700|2025-10-03,Anna,2,1500", ROUNDS),
        ("Date,Player,Score|2025-10-03,Anna,1700|2025-10-03,Anna,1500", ROUNDS),
        ("Naam;Okt;Nov;Totaal|Anna;5100;4900;10000", ["Okt Anna 5100", "Nov Anna 4900"]),
        ("Datum;Naam;Voor;Tegen|3-10-2025;Anna;5100;4000|3-10-2025;Jan van Dam;4800;4300", TWO),
        ("Koppel;3-10-2025;17-10-2025|A & B;5100;4900", ["2025-10-03 A & B 5100", "2025-10-17 A & B 4900"]),
        (
            "Seizoen 2025-2026|Nr;Naam;3-okt;9-jan;Totaal;Gem.|1;Anna;5100;4900;10000;5000,0|2;Bram;4800;x;4800;4800,0",
            SEASON,
        ),
        (";3-10-2025;9-1-2026|Anna;5100;4900|Bram;4800;0|Totaal;9900;4900", SEASON),
        (
            ";3-10-2025;;9-1-2026;|Naam;Punten;Marsen;Punten;Marsen|Anna;5100;1;4900;0|Bram;4800;0;;",
            WITH_PITS,
        ),
        (
            "Name,Week 1,Week 2|Anna,5100,afw 5000|Bram,(4812),",
            ["Week 1 Anna 5100", "Week 1 Bram 4812", "Week 2 Anna 5000 credited"],
        ),
        ("الاسم\t٣/١٠/٢٠٢٥\t٩/١/٢٠٢٦\tالمجموع|Anna\t٥١٠٠\t٤٩٠٠\t١٠٠٠٠|Bram\t٤٨٠٠\tغائب\t٤٨٠٠", SEASON),
        ("3-10-2025|Naam;Punten|Anna;5100|Bram;4800||9-1-2026|Naam;Punten|Anna;4900", SEASON),
        (
            "Kerstdrive 2025|Uitslag van vrijdag 3 oktober 2025:|1e Anna 5.100 punten|2e Jan van Dam - 4800 pnt|Aanwezig: 32",
            TWO,
        ),
        (
            "Naam;3-10-2025;9-1-2026;23-1-2026|Anna;5100;4900;0|Bram;4800;z;0|Aantal spelers;2;1;0"
            "|Hoogste score;5100;4900;|Totaal per avond;9900;4900;|Dagwinnaar;Anna;Anna;|Bijgewerkt op;10-1-2026;;",
            SEASON,
        ),
        (
            "Naam;3-10-2025;;9-1-2026;;Totaal|;Punten;Marsen;Punten;Marsen;|Anna;5100;1;4900;0;10000|Bram;4800;0;;;4800",
            WITH_PITS,
        ),
        (
            "Naam;Okt;Nov;Beste 1;Totaal;Telt mee|Best;5.000;4.900;5.000;9.900;5.000",
            ["Okt Best 5000", "Nov Best 4900"],
        ),
        ("Spelers;Punten;Spelers;Punten|A & B;2.000;C & D;1.100", ["A & B 2000 C & D 1100"]),
        ("Round,Team A,Team B,Us,Them|Final,A & B,C & D,1712,1388", ["A & B 1712 C & D 1388"]),
        ("Gewonnen door;Verloren door|A & B;C & D", ["A & B C & D won by a"]),
        ("Datum;Speler;Speler;Punten|3-10-2025;A;B;5100", ["2025-10-03 A & B 5100"]),
        ("التاريخ,الاسم,الجولة الأولى,الجولة الثانية|3/10/2025,Anna,1700,1500", ROUNDS),
        ("Datum;Naam;Ronde 1;Roem;Ronde 2;Roem;Totaal|3-10-2025;Anna;1400;300;1300;200;3200", ROUNDS),
        (
            "Datum;Naam;Boom 1;Marsen;Boom 2;Marsen;Totaal marsen;Marsen tegen|3-10-2025;Anna;1700;1;1500;1;2;4",
            [ROUNDS[0], f"{ROUNDS[1]} pits 2"],
        ),
        ("3-10-2025|1. 5100 Anna|2. 4800 Jan van Dam|Stand na 3 avonden|1. Cor 15200|2. Anna 14000", TWO),
        (
            "3-10-2025|🥇 Anna 5100|2. Jan van Dam 4800|Cor 4800|4. Daan 4.000",
            [*TWO, "2025-10-03 Cor 4800", "2025-10-03 Daan 4000"],
        ),
        ("October 3, 2025|1) Anna: 5,100|2) Jan van Dam: 4,800", TWO),
        ("3-10-2025|1\tAnna\t5100|2\tJan van Dam\t4800", TWO),
        ("3 okt 2025|Plaats Naam Totaal|1 Anna 5100|2 Jan van Dam 4800", TWO),
        ("3 oktober 2025|1. Anna 5100, 2. Jan van Dam 4800", TWO),
        ("٣ أكتوبر ٢٠٢٥|١. Anna ٥١٠٠|٢. Jan van Dam ٤٨٠٠", TWO),
        (
            "3 mei 2026|1. Mei 5100 (2 marsen)|2. Jan 2 4800",
            ["2026-05-03 Mei 5100 pits 2", "2026-05-03 Jan 2 4800"],
        ),
    ],
)
def test_as_secretaries_write_them(text, expected):
    assert told(text) == expected


@pytest.mark.parametrize(
    ("text", "rules", "said"),
    [
        (
            "Datum;Naam;Punten|3-10-2025;Anna;5100|3-10-2025;Bram;48oo|3-10-2025;Cor;4700",
            "amsterdam",
            "not a total",
        ),
        (
            "Datum;Naam;Punten|3-10-2025;Anna;5100|31-11-2025;Bram;4800|3-10-2025;Cor;4700",
            "amsterdam",
            "not a date",
        ),
        ("Naam;Punten|Anna;5100|Bram;#REF!|Cor;4700", "amsterdam", "shows the error"),
        (
            "Paar A;Paar B;Wij;Zij|A & B;C & D;1712;1388|A & C;B & D;1712;",
            "amsterdam",
            "totals of both teams",
        ),
        ("Paar A;Paar B;Wij;Zij|A & B;C & D;1712;1388|A & C;A & D;1700;1400", "amsterdam", "two seats"),
        (
            "Team A,Team B,Us,Them,Winner|A & B,C & D,31,8,A & B|A & B,C & D,33,9,C & D",
            STANDARD,
            "higher total",
        ),
        ("3 mei 2026|1. Anna 5100|2. Bram 4800 4700|3. Cor 4600", "amsterdam", "one total"),
        ("Naam;Punten|Anna;5100|Anna;4800|Bram;4700|Cor;4600", "amsterdam", "has a result for this already"),
    ],
)
def test_a_bad_row_is_rejected_and_the_rest_is_stored(text, rules, said, store):
    report = imported(store, text.replace("|", "\n"), rules, dry_run=True)
    [(place, reason, *_)] = report.rejected
    assert place.row == 3 and said in reason and report.imported


def test_a_ranking_with_the_small_totals_of_tarneeb_is_a_list():
    found = told("٩ كانون الثاني ٢٠٢٦|١- Hala ١٢٠ نقطة|٢- Nabil ٩٥ نقطة|٣- Maha ٦٠ نقطة", STANDARD)
    assert found == ["2026-01-09 Hala 120", "2026-01-09 Nabil 95", "2026-01-09 Maha 60"]


def test_deals_with_three_decimals_are_not_thousands():
    assert told("Wij;Zij|82.000;80.000|90.000;72.000") == ["deal", "deal"]


def test_tables_side_by_side_are_not_read_as_one():
    with pytest.raises(TrickbookError, match="side by side"):
        told("Plaats;Naam;Punten;;Plaats;Naam;Punten|1;Anna;5100;;3;Cor;4500|2;Bram;4800;;4;Daan;4100")


def test_export_tells_results_from_deals(store, tmp_path):
    imported(store, "Naam;Punten\nAnna;5100\nBram;4800", "amsterdam")
    said = trickbook("export", "--out", tmp_path / "all.csv", "--json").json
    assert (said["deals"], said["results"]) == (0, 2)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Wij;Zij|100;62|182;162|344;162|400;268|520;330|600;412|700;494|762;594", "amsterdam"),
        ("Wij;Zij|700;494|762;594|862;656|944;756", "amsterdam"),  # the second page of running totals
        ("Speler;Wij;Zij|Anna;100;62|Bram;82;80", "amsterdam"),
        ("Speler;Leeuwen;Tijgers|Anna;100;62|Bram;344;162|Anna;400;430|Cor;520;472|Cor;600;554", "amsterdam"),
        ("Team A,Team B,Us,Them|A & B,C & D,13,-|,,26,-|,,35,-|,,28,8|,,37,-|,,30,15", STANDARD),
        ("Wij;Zij|85;77|82;80", STANDARD),
        ("Team A,Team B,Score A,Score B|A & B,C & D,9,0|A & B,C & D,-8,6", STANDARD),
        ("Us,Them|13,0|26,0|35,0|35,9|44,9|52,9|61,9|70,9|79,9|79,18", STANDARD),
    ],
)
def test_deals_are_never_taken_for_results(text, rules):
    assert not any(
        row.fields.get("detail") in RESULT_DETAILS for row in read(text.replace("|", "\n"), rules)[0]
    )


def test_an_evening_as_it_is_typed():
    text = "Speler 12\nSpeler 3 5.100 2\n2. Mei: 4800\nJan van Dam afw 5000\nCor\nDaan 48oo\nEva afw"
    *found, bad = told(evening_sheet(date(2026, 5, 3), text, ["Speler 12"]), holds="results")
    assert [each.removeprefix("2026-05-03 ") for each in found] == [
        "Speler 3 5100 pits 2",
        "Mei 4800 pits 0",
        "Jan van Dam 5000 credited",
    ]
    assert "48oo” is not a total" in bad


def test_standings_of_several_evenings_are_no_evening(store):
    report = imported(store, "Plaats;Naam;Totaal;Avonden\n1;Anna;15100;3\n2;Bram;9800;2", "amsterdam")
    assert "add up several evenings" in str(report.error)


def test_where_it_could_be_either_it_asks():
    text = "Us,Them|31,12|31,20|40,20|12,33|35,-8"
    assert list(read(text.replace("|", "\n"), STANDARD)[1].questions) == ["holds"]
    assert told(text, STANDARD, holds="results")[-1] == "35 -8"
    assert "deal" in told(text, STANDARD, holds="deals")


@pytest.mark.parametrize("name", RESULT_SHEETS)
@pytest.mark.parametrize("code", ["en", "nl", "ar"])
def test_the_example_sheets_are_understood(name, code):
    with speaking(Language(code, spoken().catalogue)):
        found, findings = read(score_sheet(name, filled=True))
    assert len(found) == {"by-table": 9, "by-player": 36}[name] and not findings.notes
    assert all(row.fields["date"] and row.fields["round"] for row in found)


_HEADERS = [
    "Datum",
    "Naam",
    "Ronde",
    "Punten",
    "Totaal",
    "Wij",
    "Zij",
    "Winnaars",
    "Verliezers",
    "Paar",
    "3-10-2025",
    "1",
    "Marsen",
    "Uitslag",
    "Roem",
    "Gem",
]
_CELLS = [
    "",
    "-",
    "afw",
    "1712",
    "5000*",
    "31",
    "A & B",
    "Cor",
    "3-10-2025",
    "29 feb",
    "1712-1388",
    "Ronde 2",
    "9" * 30,
]


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*_HEADERS, "", "Ronde 1"]), min_size=2, max_size=6),
    st.lists(st.lists(st.sampled_from(_CELLS), max_size=7), max_size=5),
    st.sampled_from([None, "results"]),
)
def test_any_table_is_read_or_refused(headers, body, holds):
    try:
        found, _ = read("\n".join(";".join(cells) for cells in [headers, *body]), holds=holds)
    except TrickbookError:
        return
    assert all(row.problem or row.fields for row in found)
