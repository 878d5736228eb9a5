import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

from support.browser import browsing, new_page
from support.commands import trickbook
from support.outside import chromium
from support.pictures import faults_in, faults_on, lines_in
from trickbook.dashboard.charts.answers import answer
from trickbook.dashboard.charts.chart import Request
from trickbook.dashboard.charts.export import as_svg, chart_file, chrome, chrome_launch
from trickbook.dashboard.charts.figures import Figure, figure, unchecked
from trickbook.dashboard.charts.look import SIZES
from trickbook.dashboard.charts.picture import LONGEST_CAPTION, LONGEST_TITLE, Finish, picture
from trickbook.engine.language import speaking
from trickbook.pipelines.languages import language
from trickbook.pipelines.store.database import Store

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("export")]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "played.duckdb"
    trickbook("simulate", "--rules", "rotterdam", "--deals", 800, "--seed", 3, "--db", path)
    return Store.at(path)


@pytest.fixture
def roem(played):
    chromium()
    return answer(played, Request("roem-by-type"))


def test_the_command_writes_every_format(played, roem, tmp_path):
    def made(kind, *more):
        out = tmp_path / f"chart.{kind}"
        assert trickbook("chart", "roem-by-type", "--out", out, "--db", played.path, *more).status == 0
        return out.read_bytes()

    image = Image.open(io.BytesIO(made("png", "--size", "social", "--dpi", 144, "--style", "dark")))
    assert (image.size, round(image.info["dpi"][0])) == ((1080, 1080), 144)
    assert image.convert("L").getpixel((1, 1)) < 50 < len(image.getcolors(10**6))
    words = "".join(ElementTree.fromstring(made("svg", "--title", "<b>O'Brien</b> & co\x07")).itertext())
    assert "<b>O'Brien</b> & co" in words and "800 deals" in words and "Describes what happened" in words
    assert made("pdf").count(b"/Type /Page\n") == 1
    page = made("html", "--caption", "</script><img src=x>").decode()
    assert "<img src=x>" not in page and "<script src" not in page and "800 deals" in page
    assert "<header>Describes what happened</header>" in page
    header, row, *_ = made("csv").decode("utf-8-sig").splitlines()
    assert (
        header.startswith("game,rules,played_by,")
        and header.endswith(",method")
        and row.endswith(",describes")
    )


def test_black_and_white_has_no_colour(played, roem):
    several = answer(played, Request("opening-leads"))
    image = Image.open(io.BytesIO(chart_file(several, "png", Finish(style="print"), 96))).convert("HSV")
    assert image.getextrema()[1] == (0, 0)


def test_exports_at_the_same_moment_each_get_their_own_chart(played, roem):
    charts = [answer(played, Request(name)) for name in ("roem-by-type", "trump-by-suit")] * 3

    def export(index):
        return chart_file(charts[index], "svg", Finish(title=f"Number {index}")).decode()

    with ThreadPoolExecutor(6) as pool:
        for index, svg in enumerate(pool.map(export, range(6))):
            assert f"Number {index}" in svg and ("Run of three" in svg) == (index % 2 == 0)


@pytest.mark.parametrize("size", SIZES)
def test_the_longest_words_fit_at_every_size(roem, size):
    finish = Finish(size, "light", "W" * LONGEST_TITLE, ("كم مرة ينجح الطلب؟ " * 99)[:LONGEST_CAPTION])
    with speaking(language("ar")):
        svg = as_svg(picture(roem, finish))
    assert faults_in(svg) == []
    assert sum(line["text"].count("W") for line in lines_in(svg)) == LONGEST_TITLE


def test_a_crowded_figure_is_scaled_until_its_texts_are_clear(roem):
    def crowded(length):
        row = {
            "type": "scatter",
            "mode": "text",
            "x": list(range(8)),
            "y": [0] * 8,
            "text": ["8" * length] * 8,
        }
        chart = replace(
            roem.chart,
            figure=lambda _, look: figure(look, [row | {"showlegend": False}], 200, yaxis={"visible": False}),
        )
        return faults_in(as_svg(picture(replace(roem, chart=chart))))

    assert crowded(13) == []
    assert crowded(40), "the measure must be able to fail"


def test_a_chrome_that_has_died_is_started_again(roem):
    chrome.evaluate("1")
    chrome._chrome()._wait(chrome._chrome()._browser.close(), 30)
    assert chrome.evaluate("1 + 1") == 2


def test_without_chrome_it_says_how_to_get_one_and_the_rest_works(played, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "absent"))
    refused, html = (
        trickbook("chart", "roem-by-type", "--out", tmp_path / name, "--db", played.path)
        for name in ("a.pdf", "a.html")
    )
    assert (refused.status, "kaleido_get_chrome" in refused.err, html.status) == (1, True, 0)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["roem-by-typo"], 2, "roem-by-type"),
        (["roem-by-type", "--size", "huge"], 2, "column"),
        (["roem-by-type", "--lang", "fr"], 2, "nl"),
        (["roem-by-type", "--out", "a.gif"], 2, ".png"),
        (["roem-by-type", "--out", "absent/a.csv"], 1, "no folder"),
        (["make-rate-by-bid"], 1, "Simulate some"),
    ],
)
def test_a_bad_request_is_told_why_and_writes_nothing(played, tmp_path, arguments, status, cause):
    outcome = trickbook("chart", "--out", tmp_path / "a.csv", "--db", played.path, *arguments)
    assert (outcome.status, cause in outcome.err, list(tmp_path.iterdir())) == (status, True, [])


def test_the_list_gives_each_chart_with_its_games():
    games = {chart["name"]: chart["games"] for chart in trickbook("chart", "--list", "--json").json}
    assert games["roem-by-type"] == ["klaverjassen"] and games["make-rate-by-bid"] == [
        "klaverjassen",
        "tarneeb",
    ]
    assert "roem-by-type" not in trickbook("chart", "--list", "--game", "tarneeb").out


def test_an_arabic_web_page_clips_no_label(played, tmp_path):
    charts = ("nat-rate-by-strength", "outcome-by-suit", "roem-by-type", "opening-leads", "trump-splits")
    items = "".join(f'[[item]]\nchart = "{name}"\n' for name in charts)
    (tmp_path / "guide.toml").write_text(f'format = "trickbook-guide"\nversion = 1\n{items}')
    out = tmp_path / "guide.html"
    assert (
        trickbook("guide", tmp_path / "guide.toml", "--out", out, "--lang", "ar", "--db", played.path).status
        == 0
    )
    with browsing() as browser:
        for width in (1100, 390):
            page = new_page(browser, width)
            page.goto(out.as_uri())
            assert faults_on(page) == [[]] * len(charts)
        out.write_text(out.read_text("utf-8").replace("#js-plotly-tester {", "#absent {"), "utf-8")
        page.reload()
        assert any(faults_on(page)), "the measure must be able to fail"


def test_choreographer_still_starts_chrome_with_our_flags(roem):
    chrome.evaluate("1")
    assert set(chrome_launch.OFFLINE) < set(chrome._chrome()._browser.subprocess.args)


def test_plotly_still_lets_a_figure_go_unchecked():
    spec = {"data": [], "layout": {"height": -1}}
    assert unchecked(spec).to_dict()["layout"]["height"] == -1
    with pytest.raises(ValueError, match="height"):
        Figure(spec)
