import threading
import time

import pytest

from support.commands import trickbook
from trickbook.pipelines.notebooks import user_sql
from trickbook.pipelines.notebooks.user_sql import FOR_VISITORS, ON_A_PAGE, QueryError, run_query

pytestmark = pytest.mark.database_files

ENDLESS = "SELECT sum(hash(range)) FROM range(1e13::BIGINT)"


def rows_of(store, query, limits=ON_A_PAGE):
    with run_query(store, query, limits) as rows:
        return rows.as_dicts()


def test_json_keeps_types_and_every_column(store):
    printed = trickbook(
        "sql",
        """SELECT 1 AS a, 2.50 AS a, 'é' AS a_1, NULL AS n, true AS t, DATE '2026-05-31' AS d, [1, 2] AS l,
           1::HUGEINT << 70 AS h, 'nan'::DOUBLE AS x, now() > '2000-01-01' AS p, now() AS z, count(*) AS c FROM deals;""",
        "--json",
    )
    [row] = printed.json
    assert row.pop("z").startswith("20")
    assert row == {
        "a": 1,
        "a_2": 2.5,
        "a_1": "é",
        "n": None,
        "t": True,
        "d": "2026-05-31",
        "l": [1, 2],
        "h": 2**70,
        "x": None,
        "p": True,
        "c": 0,
    }


def test_rows_past_the_limit_are_owned_up_to(store):
    cut = trickbook("sql", "FROM range(4)", "--max-rows", 3, "--json")
    assert (cut.status, len(cut.json), "first 3 rows" in cut.err) == (3, 3, True)
    whole = trickbook("sql", "FROM range(3)", "--max-rows", 3)
    assert (whole.status, whole.out.split()[-1], whole.err) == (0, "2", "")


def test_explain_cannot_write_a_file_either(store, tmp_path):
    with pytest.raises(QueryError, match="files"):
        rows_of(store, f"EXPLAIN ANALYZE COPY deals TO '{tmp_path}/out.csv'")
    assert not list(tmp_path.glob("*.csv"))


def test_pivot_counts_as_one_query(store):
    assert rows_of(store, "PIVOT (SELECT 'x' AS k, 3 AS v) ON k USING sum(v)") == [{"x": 3}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELEC 1", "syntax error"),
        ("SELECT trumps FROM deals", "trumps"),
        ("-- nothing", "empty"),
        ("SELECT 1; DELETE FROM state", "one query"),
        ("COPY deals TO '{file}'", "only read"),
        ("ATTACH '{file}'", "only read"),
        ("SET lock_configuration = false", "only read"),
        ("FROM '{file}'", "files"),
        ("""SELECT 'é' FROM "Read_Text" /* */ ('{file}')""", "read_text"),
        ("SELECT length(repeat('x', 2000000000))", "memory"),
        ("SELECT count(*) FROM (FROM upload_parts)", "private"),
    ],
)
def test_a_bad_query_is_told_why(store, tmp_path, query, cause):
    file = tmp_path / "mine.csv"
    file.write_text("a\n1\n")
    with pytest.raises(QueryError, match=cause):
        rows_of(store, query.format(file=file), FOR_VISITORS._replace(seconds=60))
    assert file.read_text() == "a\n1\n"


@pytest.mark.slow
def test_a_long_query_lets_a_writer_in_and_is_stopped_in_time(store, monkeypatch):
    monkeypatch.setattr(user_sql, "_GRACE", 0.1)
    events = []

    def write():
        time.sleep(0.3)
        with store.write():
            events.append("written")

    store.revision()
    writer = threading.Thread(target=write)
    writer.start()
    with pytest.raises(QueryError, match="stopped after 2 seconds"):
        rows_of(store, ENDLESS, ON_A_PAGE._replace(seconds=2, threads=1))
    assert events == ["written"]
    writer.join()
