import pytest

from support.runs import copied_over
from trickbook.pipelines.store.connections import reading_often
from trickbook.pipelines.store.database import Store


@pytest.fixture(autouse=True)
def quick_databases(request, empty_database, monkeypatch):
    """Opening and creating files would take half of most tests. Reads share an open file, and a new one is a copy."""
    if request.node.get_closest_marker("database_files"):
        yield
        return
    monkeypatch.setattr(Store, "_create", lambda store: copied_over(store, empty_database))
    with reading_often():
        yield
