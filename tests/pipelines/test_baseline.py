from trickbook.engine.rules import Rules
from trickbook.pipelines.stats import baseline
from trickbook.pipelines.store.schema import migrations


def test_a_damaged_cache_does_not_stop_a_baseline(tmp_path, monkeypatch):
    (tmp_path / f"baselines-{migrations()[-1].stem}.duckdb").write_bytes(b"not a database" * 1000)
    monkeypatch.setattr(baseline, "cache_folder", lambda: tmp_path)
    group = baseline.baseline_group(Rules.of("rotterdam target=1234"))
    assert group.deals == baseline.BASELINE_DEALS and group.store.path.parent != tmp_path
