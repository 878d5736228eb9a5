import pytest

from support.pages import labelled, opened, press, text_of
from support.runs import rows
from trickbook.pipelines.house_rules import house_rules


@pytest.mark.slow
def test_a_trial_under_house_rules_is_discarded_and_then_kept(store):
    page = opened("simulate")
    labelled(page.selectbox, "Rules").set_value("leiden").run()
    labelled(page.toggle, "Tegenpit").set_value(True).run()
    labelled(page.text_input, "Save as house rules").set_value("Our club")
    press(page, "Save")
    assert house_rules(store)["our-club"].name == "leiden counter_pit=true"

    labelled(page.number_input, "Deals").set_value(321)
    labelled(page.selectbox, "Team b").set_value("random")
    for decision, stored in (("Discard", []), ("Keep", [("leiden counter_pit=true", "veteran,random", 321)])):
        press(page, "Simulate")
        press(page, decision)
        assert rows(store, "SELECT rules, bots, deals FROM sources") == stored
    assert "Kept as source 1" in text_of(page)

    labelled(page.text_input, "Seed").set_value(str(rows(store, "SELECT seed FROM sources")[0][0]))
    for deals, says in (
        (20, "has these deals already. It is the same run, played on to 321"),
        (400, "now has 400"),
    ):
        labelled(page.number_input, "Deals").set_value(deals)
        press(page, "Simulate")
        press(page, "Keep")
        assert says in text_of(page) and "Kept" not in text_of(page)
