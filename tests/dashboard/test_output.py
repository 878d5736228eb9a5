"""Progress where standard error is not a terminal."""

from queue import SimpleQueue

from trickbook.cli import output


def test_long_work_prints_lines(monkeypatch):
    lines = SimpleQueue()
    monkeypatch.setattr(output, "tell", lines.put)
    monkeypatch.setattr(output, "_SECONDS_TO_FIRST_LINE", 0.001)
    monkeypatch.setattr(output, "_SECONDS_BETWEEN_LINES", 0.001)
    with output.progress_bar("Simulating") as progress:
        assert lines.get(timeout=60) == "Simulating…"
        progress(999, 1000)
        while (line := lines.get(timeout=60)) == "Simulating…":
            pass
    assert line == "Simulating: 99%"


def test_short_work_prints_nothing(monkeypatch, capsys):
    monkeypatch.setattr(output, "_SECONDS_TO_FIRST_LINE", 3600)
    with output.progress_bar("Simulating") as progress:
        progress(1, 2)
    assert capsys.readouterr() == ("", "")
