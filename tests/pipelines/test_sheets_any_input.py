"""Whatever a file holds, reading ends in a result or a clear error."""

from hypothesis import given, settings
from hypothesis import strategies as st

from support.importing import read, upload
from trickbook.engine.errors import TrickbookError
from trickbook.engine.rules import PRESETS
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.store.database import Store

_HEADERS = [
    "Nr",
    "Datum",
    "Boom",
    "Wij",
    "Zij",
    "Roem",
    "Gaat",
    "Troef",
    "Bod",
    "Slagen",
    "Opmerking",
    "Score a",
    "Score b",
    "Totaal",
    "Deler",
    "Nat",
    "Ronde",
    "A & B",
    "plays",
    "rules",
    "",
]

_CELLS = st.sampled_from(
    [
        *[
            "0",
            "1",
            "2",
            "7",
            "8",
            "13",
            "-9",
            "16",
            "20",
            "62",
            "81",
            "100",
            "162",
            "262",
            "N",
            "P",
            "TP",
            "V",
            "II",
            "-",
            "wij",
            "zij",
            "pas",
            "h",
            "8h",
            "6-3-2026",
            "7-3-2026",
            "Totaal",
        ],
        "",
        "",
        "A & B",
    ]
) | st.text(max_size=4)


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(_HEADERS), max_size=5).flatmap(
        lambda extra: st.permutations([*extra, "Wij", "Zij"])
    ),
    st.lists(st.lists(_CELLS, min_size=2, max_size=7), max_size=6),
    st.sampled_from(list(PRESETS)),
)
def test_any_sheet_ends_in_a_report(tmp_path_factory, headers, rows, rules):
    nowhere = Store.at(tmp_path_factory.getbasetemp() / "never-made.duckdb")
    text = "\n".join(";".join(cells) for cells in (headers, *rows))
    report = import_file(nowhere, upload(text), Options(rules, dry_run=True))
    assert report.error or report.imported
    assert all(rejection.reason for rejection in report.rejected)


@settings(max_examples=100)
@given(
    st.sampled_from([b"", b"{", b"[", b"PAR1", b"PK\x03\x04", b"\xff\xfe", b"sep=", b"Wij;Zij\n"]),
    st.binary(max_size=60),
)
def test_any_bytes_end_in_rows_or_a_clear_error(start, rest):
    try:
        rows, _ = read(start + rest)
    except TrickbookError as error:
        assert str(error)
    else:
        assert all(row.problem or isinstance(row.fields, dict) for row in rows)
