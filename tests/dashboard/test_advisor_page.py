import pytest

from support.pages import opened, press, text_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small_charts")]
HAND = "JH 9H AH 7H AS TS 8C 7D"


def test_a_deal_is_followed_tap_by_tap_with_advice_at_each_turn():
    page = opened("advisor", hand=HAND, seat="second")
    assert "Make ♥ hearts trump." in text_of(page)
    press(page, "♥")
    assert "Next card, by forehand" in text_of(page) and "Make ♥" not in text_of(page)
    assert "A♠" not in [button.label for button in page.button]
    press(page, "K♠")
    assert "Play " in text_of(page) and page.query_params["plays"] in ("KS", ["KS"])
    assert [button.label for button in page.button if button.key and "move-" in button.key] == ["A♠", "10♠"]
    press(page, "Undo")
    assert "Next card, by forehand" in text_of(page)


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ({"calls": "pass pass pass pass"}, "Make ♥ hearts trump."),
        ({"under": "leiden", "calls": "5S pass"}, "♥ hearts as trump"),
        ({"under": "kruisjassen"}, "There is no call to make."),
        ({"under": "kruisjassen", "trump": "H"}, "Lead "),
        ({"score": "900,1000,16", "table": "bold"}, "chance of winning the match"),
        ({"calls": "H", "plays": "KS"}, "does not hold K♠"),
        ({"calls": "nonsense"}, "is not a call"),
        ({"score": "a,b,c"}, "such as 25,18"),
    ],
)
def test_an_address_holds_the_question(address, says):
    assert says in text_of(opened("advisor", hand=HAND, **address))
