from streamlit.testing.v1 import AppTest

from support.runs import rows
from trickbook.pipelines.house_rules import house_rules


def the_page():
    from trickbook.dashboard.parts import session
    from trickbook.dashboard.views import simulate

    with session.attending():
        simulate.show()


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def press(page, label):
    labelled(page.button, label).click().run()
    assert not page.exception


def test_a_trial_under_house_rules_is_discarded_and_then_kept(store, monkeypatch):
    monkeypatch.setattr(
        "trickbook.dashboard.views.simulate.link", lambda *_: None
    )  # there is no other page here
    page = AppTest.from_function(the_page, default_timeout=240).run()
    labelled(page.selectbox, "Rules").set_value("leiden").run()
    labelled(page.toggle, "Tegenpit").set_value(True).run()
    labelled(page.text_input, "Save as house rules").set_value("Our club")
    press(page, "Save")
    assert house_rules(store)["our-club"].name == "leiden counter_pit=true"

    labelled(page.number_input, "Deals").set_value(321)
    labelled(page.selectbox, "Team b").set_value("random")
    for decision, stored in (("Discard", []), ("Keep", [("leiden counter_pit=true", "basic,random", 321)])):
        press(page, "Simulate")
        press(page, decision)
        assert rows(store, "SELECT rules, bots, deals FROM sources") == stored
