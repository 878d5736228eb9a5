"""Whatever a file holds, reading ends in a result or a clear error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.importing import upload
from support.sheets import BOOM, scores
from trickbook.engine.games.rules import PRESETS
from trickbook.pipelines.importing import Options, import_file
from trickbook.pipelines.store.database import Store

_HEADERS = "Nr,Datum,Boom,Wij,Zij,Roem,Gaat,Troef,Bod,Slagen,Opmerking,Score a,Score b,Totaal,Deler,Nat,Ronde,A & B,plays,rules,"
_TEXTS = (
    "0,1,2,7,8,13,-9,16,20,62,81,100,162,262,N,P,TP,V,II,-,wij,zij,pas,h,8h,6-3-2026,7-3-2026,Totaal,,,A & B"
)
_ROEM = st.sampled_from([0, 20, 40, 50, 70, 100])
_CELLS = st.sampled_from(_TEXTS.split(",")) | st.text(max_size=4)


@pytest.mark.slow
@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(_HEADERS.split(",")), max_size=5).flatmap(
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
@given(st.sampled_from([b"", b"{", b"[", b"PAR1", b"\xff\xfe", b"sep="]), st.binary(max_size=60))
def test_no_deal_is_made_up_out_of_noise(tmp_path_factory, start, rest):
    nowhere = Store.at(tmp_path_factory.getbasetemp() / "never-made.duckdb")
    report = import_file(nowhere, upload(start + rest), Options("amsterdam", dry_run=True))
    assert report.imported == 0 and str(report.error).endswith(".")


@settings(max_examples=100)
@given(st.text(st.characters(categories=["L", "S", "P"], exclude_characters=';"'), max_size=12))
def test_whatever_stands_in_a_cell_changes_no_other_row(text):
    before, *between, after = scores(f"{BOOM}1;100;20;62;\n2;{text};;72;\n3;40;;122;50")
    assert (before, after) == ((120, 62), (40, 172))
    # The 72 is the rest of 162, or the cell marks nat or a revoke, or the row is refused with its reason.
    [middle] = between
    assert middle in [(90, 72), (0, 162)] or middle.endswith(".")


@settings(max_examples=100)
@given(st.lists(st.tuples(st.integers(1, 161), _ROEM, _ROEM, st.booleans()), min_size=1, max_size=16))
def test_any_boom_scores_as_the_rules_say(deals):
    sheet, expected = "Nr;Gaat;Wij;Roem;Zij;Roem", []
    for number, (points, roem_a, roem_b, they_went) in enumerate(deals, 1):
        sheet += f"\n{number};{'zij' if they_went else 'wij'};{points};{roem_a};{162 - points};{roem_b}"
        a, b = points + roem_a, 162 - points + roem_b
        made = b > a if they_went else a > b
        expected.append((a, b) if made else (a + b, 0) if they_went else (0, a + b))
    assert scores(sheet) == expected
