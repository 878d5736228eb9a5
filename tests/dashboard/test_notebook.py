import pandas as pd
import pytest

from support.club import FOUR, add_matches
from support.commands import trickbook
from support.pages import opened, text_of
from trickbook.dashboard.charts.look import ON_SCREEN
from trickbook.dashboard.charts.query_chart import QueryChart
from trickbook.dashboard.charts.tables import table_as_csv
from trickbook.data import FOLDER
from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.documents import Document
from trickbook.pipelines.notebooks.notebook import NOTEBOOK, Query, result_of
from trickbook.pipelines.notebooks.starters import STARTERS
from trickbook.pipelines.notebooks.user_sql import FOR_VISITORS
from trickbook.pipelines.players.names import merge
from trickbook.pipelines.store.documents import Documents

LIMITS = FOR_VISITORS._replace(seconds=60)


def drawn(show="bars", **columns):
    return QueryChart(Query(show=show), pd.DataFrame(columns)).figure(ON_SCREEN).to_dict()


@pytest.mark.slow
def test_every_starter_has_an_answer_that_can_be_drawn(store):
    trickbook("import", FOLDER / "samples" / "made-up-klaverjassen.jsonl")
    for rules in ("rotterdam", "tarneeb"):
        trickbook("simulate", "--rules", rules, "--deals", 50, "--seed", 1)
    for query in STARTERS:
        table = result_of(store, query.sql, LIMITS).table
        assert len(table) > 1, query.title
        assert query.show == "table" or QueryChart(query, table).figure(ON_SCREEN).data


def test_a_result_keeps_whole_numbers_and_its_csv_runs_no_formula(store):
    query = "FROM (VALUES (1, '=1+1', [1], -0.5), (NULL, NULL, NULL, NULL)) t(a, b, c, d)"
    assert table_as_csv(result_of(store, query, LIMITS).table).split()[1:] == ["1,'=1+1,[1],-0.5", ",,,"]


def test_a_text_column_splits_the_series_and_names_stay_text():
    spec = drawn(who=["<b>x</b>", "<b>x</b>", None], team=["a", "b", "a"], score=[1, 2, 3], deals=[9, 9, 9])
    assert [(each["name"], each["x"], each["y"]) for each in spec["data"]] == [
        ("a", [0, 1], [1, 3]),
        ("b", [0], [2]),
    ]
    assert spec["layout"]["xaxis"]["ticktext"] == ["&lt;b&gt;x&lt;/b&gt;", "NULL"]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": [1]}, "column of numbers"),
        ({"a": [1, 1], "b": [2, 3]}, "share a bar"),
        ({"a": [f"name {each}" for each in range(99)], "b": range(99)}, "room for"),
    ],
)
def test_a_table_that_makes_no_chart_is_told_why(columns, cause):
    with pytest.raises(TrickbookError, match=cause):
        drawn(**columns)


def test_notebooks_are_kept_apart_and_whole(store):
    saved, first = Documents(store, NOTEBOOK), Document("O'Brien", ("A note", *STARTERS))
    one, other = saved.add(first), saved.add(Document("Other"))
    with pytest.raises(TrickbookError, match="200 items"):
        saved.change(one, lambda old: old.items.update(dict.fromkeys(range(201), "")))
    saved.delete(other)
    assert (saved.titles(), saved.load(one)) == ({one: "O'Brien"}, first)


def test_a_file_of_the_first_version_opens():
    file = b'format = "trickbook-notebook"\nversion = 1\ntitle = "T"\n[[item]]\nsql = "FROM deals"\nshow = "lines"'
    assert NOTEBOOK.read(file, "mine.toml") == Document("T", (Query("FROM deals", "lines"),))
    with pytest.raises(TrickbookError, match=r"mine\.toml: item 1: .*pie"):
        NOTEBOOK.read(file.replace(b"lines", b"pie"), "mine.toml")


@pytest.mark.slow
def test_a_result_follows_a_merged_name_but_does_not_run_again_for_a_saved_cell(store):
    add_matches(store, [FOUR, ("Annie", *FOUR[1:])])
    saved = Documents(store, NOTEBOOK)
    key = saved.add(Document("Names", (Query("SELECT DISTINCT player FROM players"),)))
    page, revision = opened("notebook"), store.revision()
    assert "5 rows" in text_of(page)
    saved.change(key, lambda notebook: notebook.place(1, "A note"))
    assert store.revision() == revision
    merge(store, "Annie", "Anna")
    assert "4 rows" in text_of(page.run())
