import pytest
from streamlit.testing.v1 import AppTest

from support.pages import as_visitor, text_of


def the_page():
    from trickbook.dashboard.views.importing import page as import_page

    import_page.show()


@pytest.mark.parametrize(("visiting", "most"), [(False, 0), (True, 500_000)])
def test_only_a_visitors_paste_is_capped(store, monkeypatch, visiting, most):
    if visiting:
        as_visitor(monkeypatch)
    page = AppTest.from_function(the_page, default_timeout=120).run()
    assert not page.exception and page.text_area[0].max_chars == most


@pytest.mark.slow
def test_a_visitors_files_are_capped(store, monkeypatch):
    as_visitor(monkeypatch)
    page = AppTest.from_function(the_page, default_timeout=120).run()
    page.file_uploader[0].set_value([(f"{number}.csv", b" ", "text/csv") for number in range(11)]).run()
    assert not page.exception and len(page.session_state["tab"].memory["drafts"]) == 10
    assert page.file_uploader[0].proto.max_upload_size_mb == 20 and "up to 20 MB, and 100 MB" in text_of(page)
