import tomllib
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from support.commands import trickbook
from support.databases import sample
from support.importing import imported
from support.outside import chromium
from support.reviews import rough_calls
from trickbook.dashboard.charts.answers import answer, labelled_table
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.query_chart import QueryChart
from trickbook.dashboard.guide import markdown
from trickbook.dashboard.guide.pins import rebuild, source_of, warning
from trickbook.dashboard.guide.queries import QueryAnswer
from trickbook.dashboard.guide.spec import EXAMPLES, GUIDE, ChartSource, GuideChart, Pin
from trickbook.data import FOLDER
from trickbook.engine.language import speaking
from trickbook.pipelines.documents import Document
from trickbook.pipelines.languages import language
from trickbook.pipelines.notebooks.notebook import Query, result_of
from trickbook.pipelines.notebooks.user_sql import ON_A_PAGE
from trickbook.pipelines.review.job import review
from trickbook.pipelines.selection import Filters
from trickbook.pipelines.store.database import Store
from trickbook.pipelines.store.documents import Documents
from trickbook.pipelines.store.sources import list_sources, remove_source

pytestmark = pytest.mark.slow

HEAD = 'format = "trickbook-guide"\nversion = 1\n'
# A file as the first release wrote it.
SAVED = f"""{HEAD}title = "Roem"

[[item]]
text = "## Why <b>roem</b>? ![x](picture.png)"

[[item]]
chart = "roem-by-type"
caption = "Mine [1]"
runs = [{{ rules = "rotterdam", bots = "basic", seed = 5, deals = 300 }}]
filters = {{ game = "klaverjassen", rules = "rotterdam", played_by = "basic" }}
"""


def simulate(seed, deals, rules="rotterdam"):
    assert (
        trickbook("simulate", "--rules", rules, "--seed", seed, "--deals", deals, "--bots", "basic").status
        == 0
    )


def build(tmp_path, text, name="guide.html", *more):
    (tmp_path / "guide.toml").write_text(text, "utf-8")
    return trickbook("guide", tmp_path / "guide.toml", "--out", tmp_path / name, *more)


def add_made_up_people(store):
    """To a database without real ones."""
    imported(store, sample("klaverjassen")[16:20])
    with store.write() as connection:
        connection.execute("UPDATE cohorts SET made_up = true")


def test_simulated_figures_come_back_whatever_the_database_holds(store, tmp_path):
    simulate(1, 300)
    simulate(2, 200)
    simulate(1, 250, "amsterdam")
    requests = [
        Request("roem-by-type", Filters(rules="rotterdam")),
        Request("roem-by-type", Filters(source=2)),
        Request("roem-per-deal", Filters(pool=True)),
        Request("variant-summary"),
    ]
    found = [answer(store, request) for request in requests]
    saved = GUIDE.write(Document("Mine", tuple(GuideChart(source_of(store, each)) for each in found)))
    simulate(1, 400)
    empty = Store.at(tmp_path / "empty.duckdb")
    for entry, before in zip(GUIDE.read(saved.encode(), "saved").items, found, strict=True):
        for elsewhere in (store, empty):
            again = rebuild(elsewhere, entry.source)
            assert again.table.to_csv(float_format="%.9g") == before.table.to_csv(float_format="%.9g")
            assert (again.footer, warning(entry.source, again)) == (before.footer, "")
    assert not list_sources(empty)


def test_it_says_when_the_logs_have_changed(store, tmp_path):
    deals = (FOLDER / "samples" / "made-up-klaverjassen.jsonl").read_text("utf-8").splitlines()
    (tmp_path / "half.jsonl").write_text("\n".join(deals[:64]), "utf-8")
    trickbook("import", tmp_path / "half.jsonl")
    saved = GUIDE.write(
        Document("Club", (GuideChart(source_of(store, answer(store, Request("roem-by-type")))),))
    )
    assert build(tmp_path, saved).status == 0
    trickbook("import", FOLDER / "samples" / "made-up-klaverjassen.jsonl")
    changed = build(tmp_path, saved)
    assert changed.status == 3 and "item 1 (roem-by-type)" in changed.err and "stored games" in changed.err


def test_it_says_when_the_bots_have_changed(tmp_path):
    changed = build(tmp_path, SAVED + 'bots_version = 0\nfingerprint = "0123456789ab"\n')
    assert changed.status == 3 and "the bots have changed" in changed.err


def test_pdf_and_zip(tmp_path):
    chromium()
    assert build(tmp_path, SAVED, "guide.pdf").status == build(tmp_path, SAVED, "guide.zip").status == 0
    assert b"/Alt (How often does each kind of roem fall? Mine [1])" in (tmp_path / "guide.pdf").read_bytes()
    with zipfile.ZipFile(tmp_path / "guide.zip") as archive:
        page = MarkdownIt().render(archive.read("guide.md").decode())
        assert archive.read("images/01-roem-by-type.png").startswith(b"\x89PNG")
        assert b"rotterdam,basic" in archive.read("data/01-roem-by-type.csv")
        assert GUIDE.read(archive.read("guide.toml"), "") == GUIDE.read(SAVED.encode(), "")
    assert page.count("<img") == 1 and "<b>" not in page
    assert '<img src="images/01-roem-by-type.png" alt="How often does each kind of roem fall?' in page


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "trickbook-guide"),
        (HEAD + "title = ", "TOML"),
        (HEAD.replace("1", "2"), "Upgrade"),
        (HEAD + "item = [3]", "item 1: 3 must be a table"),
        (HEAD + "[[item]]\ntitle = 'x'", "either text or chart"),
        (SAVED.replace("roem-by-type", "roem-by-typo"), "item 2: There is no chart called “roem-by-typo”"),
        (HEAD + "[[item]]\nchart = 'comebacks'\nsize = 'slide'", "page, column"),
        (SAVED.replace("caption", "captoin"), "captoin"),
        (SAVED.replace("seed = 5, ", ""), "seed is missing"),
        (SAVED.replace("300", "'many'"), "deals must be a whole number"),
        (SAVED.replace("played_by", "colour"), "colour"),
        (HEAD + "[[item]]\nchart = 'comebacks'\noptions.matches = -1", "item 1: Option matches"),
    ],
)
def test_a_broken_file_is_told_where_and_why(tmp_path, text, cause):
    outcome = build(tmp_path, text)
    assert outcome.status == 1 and "guide.toml" in outcome.err and cause in outcome.err
    assert not (tmp_path / "guide.html").exists()


WORDS = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r"), max_size=30)
PINNED = ChartSource(
    "explore", Filters(rules="rotterdam"), (("by", "bid"),), (Pin("rotterdam", "basic", 1, 9),), 1, "ab"
)


@given(
    WORDS,
    st.lists(
        WORDS
        | st.builds(
            GuideChart,
            st.just(PINNED),
            st.none() | WORDS,
            st.none() | WORDS,
            st.sampled_from([None, "column"]),
        ),
        max_size=4,
    ),
)
def test_a_guide_reads_back_as_it_was_written(title, items):
    guide = Document(title, tuple(items))
    assert GUIDE.read(GUIDE.write(guide).encode(), "guide") == guide


@given(
    st.lists(
        st.sampled_from(["<img src=x>", "![a](b)", "`", "``", "\\", "\n", "\n\n", "    ", "```", "> ", "a"])
    )
)
def test_an_authors_text_brings_no_html_and_no_images(parts):
    text = "".join(parts)
    assert "<img" not in markdown.as_html(text) + MarkdownIt().render(markdown.made_safe(text))


@rough_calls()
def test_a_chart_of_reviewed_bot_deals_follows_the_reviews(store):
    simulate(1, 20)
    review(store, Filters(), 2)
    source = source_of(store, answer(store, Request("points-lost-in-play")))
    as_first_released = replace(source, runs=(Pin("rotterdam", "basic", 1, 20),))
    assert [warning(each, rebuild(store, each)) for each in (source, as_first_released)] == ["", ""]
    review(store, Filters(), 3)
    for each in (source, as_first_released):
        again = rebuild(store, each)
        assert again.statistic.deals == 5 and "other deals have been reviewed" in warning(each, again)


@pytest.mark.parametrize("filters", [Filters(), Filters(source=1)])
def test_a_chart_whose_log_is_gone_instructs_the_author_and_not_the_reader(store, tmp_path, filters):
    log = [deal | {"match": "Ours"} for deal in sample("klaverjassen")[:3]]
    imported(store, log)
    source = source_of(store, answer(store, Request("roem-by-type", filters)))
    saved = GUIDE.write(Document("Club", (GuideChart(source),)))
    remove_source(store, 1)
    add_made_up_people(store)
    built, page = build(tmp_path, saved), (tmp_path / "guide.html").read_text("utf-8")
    assert built.status == 3 and "no longer here. Import them again" in built.err
    assert "<figcaption>The data for this chart was not available.<" in page and "Import them" not in page
    imported(store, log)
    assert build(tmp_path, saved).status == 0


def test_made_up_people_are_called_so_in_the_footer_and_the_table(store):
    add_made_up_people(store)
    found = answer(store, Request("roem-by-type"))
    assert "made-up people: log.jsonl" in found.footer and labelled_table(found)["made_up"].all()


def test_a_guide_that_calls_the_demos_players_people_still_finds_them(store):
    add_made_up_people(store)
    source = source_of(store, answer(store, Request("roem-by-type")))
    as_first_released = replace(source, filters=replace(source.filters, played_by="people"))
    imported(store, [deal | {"match": "Ours"} for deal in sample("klaverjassen")[:3]])
    again = rebuild(store, as_first_released)
    assert (again.statistic.deals, warning(as_first_released, again)) == (4, "")


def test_a_guide_keeps_the_bots_that_people_stood_beside(store):
    add_made_up_people(store)
    saved = GUIDE.write(
        Document("Club", (GuideChart(source_of(store, answer(store, Request("roem-per-deal")))),))
    )
    as_first_released = saved.replace('baseline = "veteran"\n', "")
    for text, bots in ((saved, "veteran"), (as_first_released, "basic")):
        [entry] = GUIDE.read(text.encode(), "guide").items
        assert f"compared with {bots} bots" in rebuild(store, entry.source).footer


def test_a_notebooks_chart_is_queried_again_and_says_when_it_has_changed(store, tmp_path):
    simulate(1, 100)
    sql = "SELECT trump, count(*) AS deals, 1 AS value FROM deals GROUP BY ALL ORDER BY random()"
    added = QueryAnswer.of(QueryChart(Query(sql, "bars"), result_of(store, sql, ON_A_PAGE).table))
    saved = GUIDE.write(Document("Mine", (GuideChart(source_of(store, added), "Suits <b>"),)))
    assert build(tmp_path, saved).status == 0
    page = (tmp_path / "guide.html").read_text("utf-8")
    assert "4 rows of a query" in page and "Suits <b>" not in page and "Suits " in page
    simulate(1, 200)
    outcome = build(tmp_path, saved)
    assert outcome.status == 3 and "the stored games have changed" in outcome.err


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ('sql = "DELETE FROM deals"', 1, "item 1: SQL here can only read"),
        ("sql = \"SELECT 'a'\"", 1, "item 1: A chart needs a column"),
        ('sql = "SELECT range, 1 FROM range(20000)"', 1, "more than the 10,000 rows"),
        ('sql = "SELECT 1, 2", show = "pie"', 1, "bars, lines, points"),
        ('sql = "SELECT 1, 2 WHERE false"', 3, "gives no rows"),
    ],
)
def test_a_query_that_gives_no_chart_says_why(options, status, said, store, tmp_path):
    outcome = build(tmp_path, f'{HEAD}[[item]]\nchart = "query"\noptions = {{ {options} }}')
    assert outcome.status == status and said in outcome.err


def test_an_edit_in_one_language_keeps_the_others(store):
    def edit(now):
        now.title, now.items[0] = "Mijn titel", "Mijn tekst"
        now.items[1] = replace(now.items[1], caption="Mijn bijschrift")

    saved, expected = Documents(store, GUIDE), tomllib.loads(EXAMPLES["tarneeb"].read_text("utf-8"))
    content = EXAMPLES["tarneeb"].read_text("utf-8").partition("[[item]]")[0]
    content += '[[item]]\ntext = { en = "Text", ar = "نص" }\n'
    content += '[[item]]\nchart = "roem-by-type"\ncaption = { en = "Caption", nl = "Bijschrift" }\n'
    with speaking(language("nl")):
        saved.change(saved.add(GUIDE.read(content.encode(), "guide.toml")), edit)
    written = tomllib.loads(GUIDE.write(saved.load(1)))
    assert written["title"] == expected["title"] | {"nl": "Mijn titel"} and len(written["title"]) == 3
    assert written["item"][0]["text"] == {"en": "Text", "ar": "نص", "nl": "Mijn tekst"}
    assert written["item"][1]["caption"] == {"en": "Caption", "nl": "Mijn bijschrift"}
    assert saved.load(1).items[0] == "Text" and saved.titles() == {1: "Mijn titel"}
