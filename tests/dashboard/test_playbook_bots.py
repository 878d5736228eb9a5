"""A saved playbook in the pages' lists of bots, and what a visitor may do with playbooks."""

from dataclasses import replace

import pytest

from support.pages import as_visitor, figures_of, labelled, opened, press, text_of
from support.runs import rows
from trickbook.dashboard.runtime.limits import PUBLIC
from trickbook.dashboard.runtime.playbooks import check_test
from trickbook.engine.errors import UsageError
from trickbook.pipelines.playbooks.naming import SHIPPED, find_playbook, save_playbook

MINE = replace(find_playbook(None, "rotterdam"), title="Mine")
LAB = {"try": "lowest highest", "when": "decision=lead", "situations": "100"}


@pytest.mark.slow
def test_it_plays_on_simulate_play_the_lab_and_the_advisor(store):
    save_playbook(store, MINE)
    page = opened("simulate")
    labelled(page.number_input, "Deals").set_value(20)
    labelled(page.selectbox, "Team b").set_value("mine").run()
    press(page, "Simulate")
    press(page, "Keep")
    assert rows(store, "SELECT bots FROM sources") == [(f"veteran,{MINE.bot.name}",)]

    page = opened("play")
    labelled(page.selectbox, "Bots").set_value("mine").run()
    press(page, "Deal")
    assert rows(store, "SELECT bot FROM practice_matches") == [(MINE.bot.name,)]
    assert MINE.bot.name in figures_of(opened("lab", bots="mine", **LAB))
    assert MINE.bot.name in figures_of(opened("advisor", hand="JH 9H 7H AS TS 8C 7D QD", table="mine"))


@pytest.mark.slow
def test_a_visitor_reaches_neither_the_owners_playbooks_nor_a_file(store, monkeypatch):
    save_playbook(store, MINE)
    as_visitor(monkeypatch)
    for name in ("mine", str(SHIPPED / "rotterdam.toml")):
        assert "There is no bot called" in text_of(opened("lab", bots=name, **LAB))
    with pytest.raises(UsageError, match="up to 20,000 deals"):
        check_test(20_001, PUBLIC)
