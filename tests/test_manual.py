"""The manual covers what is public, and its examples run."""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap

import nbclient
import nbformat
import pytest
import typer.main

import trickbook
from support.commands import trickbook as command
from support.databases import own_log
from support.outside import ROOT, chromium
from support.runs import rows
from support.small_charts import PREAMBLE
from trickbook.cli.options import app
from trickbook.dashboard.guide.spec import EXAMPLES
from trickbook.engine.games.registry import GAMES
from trickbook.pipelines.words.vocabulary import CHOICES, FEATURES

FILES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES = {path.name: path.read_text("utf-8") for path in FILES}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.DOTALL | re.MULTILINE)


def commands_under(group, prefix=""):
    for name, each in getattr(group, "commands", {}).items():
        yield prefix + name, each
        yield from commands_under(each, f"{prefix}{name} ")


def test_every_command_and_flag_is_documented():
    assert command("--help").status == 0
    found = dict(commands_under(typer.main.get_command(app)))
    assert len(found) >= 14
    assert [
        name for name in found if not re.search(rf"^\| `{name}\b", PAGES["commands.md"], re.MULTILINE)
    ] == []
    flags = {
        flag
        for each in found.values()
        for option in each.params
        for flag in option.opts
        if flag.startswith("--")
    }
    assert [flag for flag in flags if not re.search(rf"{flag}(?![\w-])", PAGES["commands.md"])] == []


def test_every_preset_option_column_and_name_is_documented(store):
    wanted = [(f"{game.name}.md", name) for game in GAMES.values() for name in (*game.options, *game.presets)]
    views = "('deals', 'matches', 'results', 'tricks', 'plays', 'hands', 'calls', 'players', 'sources')"
    wanted += [
        ("python.md", name)
        for (name,) in rows(store, f"SELECT column_name FROM duckdb_columns() WHERE table_name IN {views}")
    ]
    wanted += [("python.md", name) for name in trickbook.__all__]
    wanted += [
        ("python.md", f"Database.{name}") for name in vars(trickbook.Database) if not name.startswith("_")
    ]
    assert [(page, name) for page, name in wanted if not re.search(rf"[` ]{name}[`(]", PAGES[page])] == []


def test_the_readme_names_the_pythons_that_get_no_endplay():
    [marker] = re.findall(r'"endplay.*; (.*)"', (ROOT / "pyproject.toml").read_text("utf-8"))
    first_without = re.fullmatch(r"python_version < '(.*)'", marker)[1]
    assert f"endplay, which has no build for Python {first_without} or newer," in PAGES["README.md"]


def prose_of(path):
    return re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors_of(path):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(path):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(path)))
    broken = []
    for link in links:
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_links_lead_to_a_file_and_its_heading(path):
    assert broken_links(path) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text(
        "## The demo's `--db`\n```sh\n# Comment\n```\n"
        "[a](#the-demos---db) [b](a.md#the-demos---db) [c](#comment) [d](a.md#gone) [e](b.md)\n"
    )
    assert broken_links(page) == ["#comment", "a.md#gone", "b.md"]


def test_the_modules_that_the_manual_names_exist():
    patterns = (
        "*.py",
        "api/**/*",
        "dashboard/**/*",
        "engine/**/*",
        "pipelines/**/*",
        "tests/**/*",
        "tools/**/*",
    )
    files = [path.as_posix() for pattern in patterns for path in ROOT.glob(pattern)]
    named = re.findall(r"`([a-z_/]+\.(?:py|sql|js))`", "\n".join(PAGES.values()))
    assert named
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_every_word_of_an_experiment_is_documented():
    words = [word for each in FEATURES.values() for word in (each.name, *each.values)]
    words += [each.name for each in CHOICES.values() if not each.tricks and each.rule in (0, 5)]
    assert [word for word in words if f"`{word}`" not in PAGES["experiments.md"]] == []


@pytest.fixture(scope="module")
def readers_database(tmp_path_factory):
    """What the manual supposes that its reader has: a simulation, a log with a name spelt in two ways, and an evening."""
    path = tmp_path_factory.mktemp("manual") / "games.duckdb"
    database = trickbook.open(path)
    database.simulate("rotterdam", 500, seed=1)
    log = own_log("klaverjassen", path.parent)
    log.write_text(log.read_text("utf-8").replace('"Anna"', '"anna"', 16), "utf-8")
    database.import_log(log)
    path.with_suffix(".csv").write_text("Datum;Naam;Totaal\n6-10-2026;Anna;4810\n;Bram;5120\n;Daan;4400\n")
    database.import_log(path.with_suffix(".csv"), rules="amsterdam")
    return path


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console") or blocks(page, "python")]
)
def test_examples_run(page, readers_database, store, tmp_path, monkeypatch, small_charts):
    """Those in `console` and `python` blocks. `sh` blocks need a server, a cluster or a long wait."""
    monkeypatch.chdir(tmp_path)
    for name, path in EXAMPLES.items():
        small = re.sub(r'(?m)^situations = "\d+"', 'situations = "200"', path.read_text("utf-8"))
        (tmp_path / f"small-{name}.toml").write_text(small, "utf-8")
        monkeypatch.setitem(EXAMPLES, name, tmp_path / f"small-{name}.toml")
    shutil.copyfile(readers_database, store.path)
    shutil.copytree(ROOT / "data" / "samples", "data/samples")
    [boom] = re.findall(r"^    Nr;Wij.*?\n\n", PAGES["logs.md"], re.DOTALL | re.MULTILINE)
    (tmp_path / "boom.csv").write_text(textwrap.dedent(boom))
    for line in re.findall(r"^\$ trickbook (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        if re.search(r"\.(png|pdf)\b", line):
            chromium()
        outcome = command(*shlex.split(line, comments=True))
        assert outcome.status == 0, (line, outcome.err)
    if scripts := blocks(page, "python"):
        check = "\nimport sys; assert 'streamlit' not in sys.modules"
        subprocess.run([sys.executable, "-c", PREAMBLE + "\n".join(scripts) + check], check=True)


@pytest.mark.slow
def test_the_example_notebook_runs(tmp_path):
    notebook = nbformat.read(ROOT / "docs" / "example.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=240)
    shown = [
        output.data
        for cell in notebook.cells
        if cell.cell_type == "code"
        for output in cell.outputs
        if "data" in output
    ]
    assert sum("application/vnd.plotly.v1+json" in data for data in shown) == 2
