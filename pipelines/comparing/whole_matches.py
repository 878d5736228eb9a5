"""Whole simulated matches: how long they last, and how safe a lead is."""

from itertools import product

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.simulation import Run, play_matches
from trickbook.pipelines.progress import Progress, silent
from trickbook.pipelines.recipes import by_recipe
from trickbook.pipelines.simulation.jobs import MOST_DEALS, matches_in_a_job
from trickbook.pipelines.simulation.workers import ALL_CORES, Workers
from trickbook.pipelines.stats.breakdown import estimate, ordered, with_rates

_FIELDS = ("match_no", "deal_no", "ends_match")


def score_sheets(
    run: Run, matches: int, workers: Workers = ALL_CORES, progress: Progress = silent
) -> pd.DataFrame:
    """A row for each deal of the first `matches` matches, with the totals after it."""
    size, parts = matches_in_a_job(run), []
    jobs = [(run, range(first, min(first + size, matches + 1))) for first in range(1, matches + 1, size)]
    for part in workers.map(_scores, jobs):
        parts.append(part)
        progress(len(parts), len(jobs))
    sheets = pd.DataFrame(np.concatenate(parts), columns=[*_FIELDS, "score_a", "score_b"])
    totals = sheets.groupby("match_no")[["score_a", "score_b"]].cumsum()
    return sheets.assign(
        total_a=totals["score_a"], total_b=totals["score_b"], lead=totals["score_a"] - totals["score_b"]
    )


@by_recipe
def usual_sheets(run: Run, matches: int) -> pd.DataFrame:
    """`score_sheets` for charts, several of which look at the same matches."""
    return score_sheets(run, matches)


def _scores(run: Run, numbers: range) -> Array:
    deals = play_matches(run, numbers, MOST_DEALS)
    return np.column_stack([*(deals[field] for field in _FIELDS), deals["score"]]).astype(np.int64)


def results(sheets: pd.DataFrame) -> pd.DataFrame:
    """A row a match: its length, `won` (by team a; a draw is half) and `comeback`, all NaN if it never ended.

    In a comeback the winners were behind when half of the deals had been played.
    """
    last = sheets.groupby("match_no").last()
    halfway = sheets[sheets["deal_no"] == sheets["match_no"].map(last["deal_no"] // 2)].set_index("match_no")
    comeback = halfway["lead"].reindex(last.index, fill_value=0) * last["lead"] < 0
    table = pd.DataFrame(
        {"length": last["deal_no"], "won": (np.sign(last["lead"]) + 1) / 2, "comeback": comeback}
    )
    return table.astype(float).where(last["ends_match"] == 1, axis=0)


def _rates(cases: pd.DataFrame, by: list[str], hit: str) -> pd.DataFrame:
    table = cases.groupby(by, observed=True)[hit].agg(matches="count", total="sum").reset_index()
    return with_rates(table, "matches")


def lengths(sheets: pd.DataFrame) -> pd.DataFrame:
    """The share of matches by length, in at most about fifteen bands."""
    played = results(sheets)["length"].dropna().astype(int)
    if played.empty:
        return pd.DataFrame()
    longest = int(played.quantile(0.99))
    width = 1 + (longest - played.min()) // 15
    counts = (played.clip(upper=longest) // width * width).value_counts().sort_index()
    names = [f"{low}" if width == 1 else f"{low}–{low + width - 1}" for low in counts.index]
    if played.max() >= counts.index[-1] + width:
        names[-1] = f"{counts.index[-1]}+"
    table = pd.DataFrame({"length": ordered(names), "matches": len(played), "total": counts.to_numpy()})
    return with_rates(table, "matches")


def comebacks(rules: Rules, sheets: pd.DataFrame) -> pd.DataFrame:
    """How often the team that is first to fall so far behind still wins."""
    won, step, cases = results(sheets)["won"].dropna(), game_of(rules).scale.deficit_step, []
    for behind in range(step, 8 * step, step):
        far_apart = sheets[sheets["lead"].abs() >= behind]
        lead = far_apart.groupby("match_no")["lead"].first().reindex(won.index).dropna()
        cases.append(pd.DataFrame({"behind": behind, "won": won[lead.index].where(lead < 0, 1 - won)}))
    return _rates(pd.concat(cases), ["behind"], "won")


def win_chances(rules: Rules, sheets: pd.DataFrame) -> pd.DataFrame:
    """How often the leaders win, by their lead and by `stage`: the deals played, or with a target their total."""
    won = sheets["match_no"].map(results(sheets)["won"])
    open_ = sheets.assign(won=won.where(sheets["lead"] > 0, 1 - won))
    open_ = open_[(open_["ends_match"] == 0) & (open_["lead"] != 0) & won.notna()]
    target, step = int(rules.options["target"] or 0), game_of(rules).scale.lead_step
    if target:
        stage, width = open_[["total_a", "total_b"]].max(axis=1).clip(lower=0), -(-target // 6)
        stages = stage // width * width
        name = {low: _band(low, min(low + width, target) - 1) for low in sorted(set(stages))}
    else:
        width = max(1, int(rules.options["deals"] or 0) // 8)
        open_ = open_[open_["deal_no"] % width == 0]
        stages = open_["deal_no"]
        name = {deals: str(deals) for deals in sorted(set(stages))}
    leads = ((open_["lead"].abs() - 1) // step).clip(upper=4)
    bands = {band: _band(band * step + 1, band * step + step) for band in range(4)} | {4: f"{4 * step + 1}+"}
    cases = open_.assign(
        stage=ordered(list(stages.map(name)), list(name.values())),
        lead=ordered(list(leads.map(bands)), list(bands.values())),
    )
    # A match that stays in a cell for several deals is still one match.
    return _rates(cases.drop_duplicates(["match_no", "stage", "lead"]), ["stage", "lead"], "won")


def _band(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def better_pair(rules: Rules, sheets: pd.DataFrame) -> pd.DataFrame:
    """The chance that a pair that is `edge` a deal better leads after so many deals, given the measured spread."""
    squares = (sheets["score_a"] - sheets["score_b"]).to_numpy(float) ** 2
    spread = estimate("spread", np.array(len(squares)), squares.sum(), (squares**2).sum())
    rows = []
    for times, after in product((1, 2, 4), (4, 16, 48, 160, 480, 1600)):
        edge = times * game_of(rules).scale.small_edge
        # The widest spread gives the lowest chance.
        value, high, low = (float(ndtr(edge * after**0.5 / spread[key])) for key in ("value", "low", "high"))
        row = {"edge": edge, "after": after, "value": value, "low": low, "high": high}
        rows.append(row | {"deals_needed": deals_to_show(edge, float(spread["value"]))})
    return pd.DataFrame(rows)


def deals_to_show(edge: float, spread: float) -> int | None:
    """After how many deals a pair with this edge is ahead 19 times in 20."""
    return int(np.ceil((ndtri(0.95) * spread / edge) ** 2)) if edge and np.isfinite(spread) else None
