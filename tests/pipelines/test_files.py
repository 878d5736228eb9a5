import pytest

from trickbook.engine.errors import TrickbookError
from trickbook.pipelines.files import replacing


def test_a_file_is_replaced_only_by_a_whole_one(tmp_path):
    path = tmp_path / "chart.csv"
    with replacing(path) as draft:
        draft.write_text("whole")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("ha")
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "whole")]


def test_a_failure_names_the_file_and_not_its_draft(tmp_path):
    with (
        pytest.raises(TrickbookError, match=r"chart\.csv"),
        replacing(tmp_path / "no" / "chart.csv") as draft,
    ):
        draft.write_text("whole")
