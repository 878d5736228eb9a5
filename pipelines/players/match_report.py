"""One match beside what equal bots bring about under its rules: its swings, its nats and roem, and its margin."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from trickbook.engine.core.records import Array
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import later
from trickbook.pipelines.players.match_list import match_sheet
from trickbook.pipelines.stats.baseline import baseline_bots, baseline_group
from trickbook.pipelines.stats.breakdown import estimate, ordered
from trickbook.pipelines.stats.equal_teams import MATCHES, Ending, ending_of, luck_in, win_chances
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import PASSED, REVOKED, UNCERTAIN

ONLY_THE_RESULT = later("The sheet can be read in more than one way, so only the result is sure.")
MOST_DEALS = 200
_TOO_LONG = later("This match has more than 200 deals, which is too many to follow deal by deal.")
_NO_CONTRACTS = later("These deals do not tell who took the contract, or how it ended.")
_SCORES, _TOTALS = ["score_a", "score_b"], ["total_a", "total_b"]
_MOST_BANDS = 8


class _Match(NamedTuple):
    sheet: pd.DataFrame  # the deals that were not passed out
    rules: Rules
    usual: pd.DataFrame  # the same of the bots

    @property
    def usual_scores(self) -> Array:
        """The dealer's team first."""
        scores = self.usual[_SCORES].to_numpy(np.int32)
        return np.where(self.usual[["dealer"]].to_numpy() % 2 == 0, scores, scores[:, ::-1])

    @property
    def is_finished(self) -> bool:
        return bool(self.sheet["finished"].iloc[0])

    @property
    def ending(self) -> Ending:
        return ending_of(self.rules, self.sheet[_TOTALS].to_numpy(int), finished=self.is_finished)


def swings(group: Group, match_id: str) -> Statistic:
    """A row for each deal: team a's `chance` to win after it, and the `swing` that the deal gave that chance."""
    return _report(group, match_id, _swings)


def events(group: Group, match_id: str) -> Statistic:
    """A row for each kind of event: each team's count, their sum as `value`, and what is usual in so many deals."""
    return _report(group, match_id, _events)


def luck(group: Group, match_id: str) -> Statistic:
    """How the margins of equal teams are shared over bands. Every row has this match's figures too."""
    return _report(group, match_id, _luck, needs_single_deals=False)


def _report(
    group: Group, match_id: str, tabulate: Callable[[_Match], pd.DataFrame], needs_single_deals: bool = True
) -> Statistic:
    found = match_sheet(group, match_id)
    if found.table.empty:
        return found
    nothing, sheet = replace(found, table=pd.DataFrame(), deals=0), found.table[~found.table["passed"]]
    if sheet.empty:
        return replace(nothing, left_out={PASSED: found.deals})
    if needs_single_deals and sheet["uncertain"].any():
        return replace(nothing, left_out={UNCERTAIN: found.deals}, cause=ONLY_THE_RESULT)
    if len(sheet) > MOST_DEALS:
        return replace(nothing, cause=_TOO_LONG)
    [rules] = found.basis.rules
    bots = baseline_bots(group) if group.is_people and group.rules == (rules,) else group.filters.baseline
    left_out = {
        PASSED: found.deals - len(sheet),
        REVOKED: sheet["revoke_team"].notna().sum() * (tabulate is _events),
    }
    left_out = {reason: int(count) for reason, count in left_out.items() if count}
    table = tabulate(_Match(sheet, rules, _usual_deals(rules, bots)))
    table = table.assign(
        **{name: sheet[name].iloc[0] for name in ("match_id", "team_a", "team_b", "finished")}
    )
    return Statistic(table, found.basis, found.deals - sum(left_out.values()), left_out, _NO_CONTRACTS, bots)


@lru_cache(maxsize=16)
def _usual_deals(rules: Rules, bots: str) -> pd.DataFrame:
    group = baseline_group(rules, bots)
    query = f"""SELECT dealer, team_letter(maker_team) AS maker_team, made = 1 AS made, pit = 1 AS pit, roem_a, roem_b,
        roem_total, score_a, score_b FROM deal_rows WHERE {group.in_cohorts} AND passed = 0 ORDER BY match_no, deal_no"""
    with group.store.read() as connection:
        return connection.execute(query).df()


def _swings(match: _Match) -> pd.DataFrame:
    chances = win_chances(match.usual_scores, match.sheet[_TOTALS].to_numpy(int), match.ending)
    kept = ["deal_no", "deal_id", "maker_team", "bid", "made", "pit", "revoke_team", "doubled", *_SCORES]
    return match.sheet[kept].assign(chance=chances[1:], swing=np.diff(chances)).reset_index(drop=True)


def _luck(match: _Match) -> pd.DataFrame:
    scores = match.sheet[_SCORES].to_numpy(int)
    ending = match.ending if match.is_finished else Ending(deals=len(scores))
    found, lead = luck_in(match.usual_scores, scores, ending), int(scores[:, 0].sum() - scores[:, 1].sum())
    widest = max(abs(lead), np.quantile(found.margins, 0.995))
    widths = (step * 10**power for power in range(9) for step in (1, 2, 5))
    width = next(each for each in widths if widest < each * _MOST_BANDS)
    bands = np.arange(int(widest // width) + 1) * width
    total = np.bincount(np.minimum(found.margins.round(), widest).astype(int) // width, minlength=len(bands))
    names = [str(low) if width == 1 else f"{low}–{low + width - 1}" for low in bands[:-1]] + [f"{bands[-1]}+"]
    count = np.full(len(bands), MATCHES)
    shares = {"margin": ordered(names), "margin_from": bands, "matches": count, "total": total}
    return pd.DataFrame(shares | estimate("rate", count, total, total)).assign(
        lead=lead, luck=np.quantile(found.margins, 0.95), chance=found.chance, beyond_luck=found.is_beaten
    )


# The columns a, b and value (for both), with a row for each deal that the event is about. NaN is unknown.
_Counts: TypeAlias = pd.DataFrame


def _events(match: _Match) -> pd.DataFrame:
    sheet = match.sheet[match.sheet["revoke_team"].isna()]
    usual, dice, rows = dict(_counts(match.rules, match.usual)), np.random.default_rng(1), []
    for event, counts in _counts(match.rules, sheet):
        sums = counts.sum(skipna=False)
        is_repeat = event == "roem_when_made" and sheet["roem_a"].notna().all()
        if counts.empty or is_repeat or np.isnan(sums["value"]):
            continue
        drawn = dice.choice(usual[event]["value"].to_numpy(), (MATCHES, len(counts))).sum(axis=1)
        low, high = np.quantile(drawn, [0.025, 0.975], method="inverted_cdf")
        tail = min((drawn <= sums["value"]).mean(), (drawn >= sums["value"]).mean())
        row = {"event": event, "of_deals": len(counts), **sums.to_dict()}
        baseline = len(counts) * usual[event]["value"].mean()
        rows.append(row | {"baseline": baseline, "usual_from": low, "usual_to": high, "tail": tail})
    if not rows:
        return pd.DataFrame()
    table = pd.DataFrame(rows)
    tested = (table["event"] != "contracts").sum()
    return table.assign(unusual=table["tail"] * max(1, tested) < 0.025).drop(columns="tail")


def _counts(rules: Rules, deals: pd.DataFrame) -> Iterator[tuple[str, _Counts]]:
    game = game_of(rules)
    figures = deals[["made", "pit", "roem_a", "roem_b", "roem_total", *_SCORES]].astype(float)
    if not game.has_calls:
        scored = figures[_SCORES].set_axis(["a", "b"], axis=1) > 0
        yield "scored", _with_both(scored.astype(float))
        yield "every_trick", _with_both(scored.mul(figures["pit"], axis=0))
        return
    makers = pd.DataFrame({team: deals["maker_team"] == team for team in "ab"}, dtype=float)
    makers = makers.where(deals["maker_team"].notna(), axis=0)
    yield "contracts", _with_both(makers)
    yield "failed", _with_both(makers.mul(1 - figures["made"], axis=0))
    yield "pit", _with_both(makers.mul(figures["pit"].where(figures["made"] != 0, 0), axis=0))
    if game.has_roem:
        roem = figures[["roem_a", "roem_b", "roem_total"]].set_axis(["a", "b", "value"], axis=1)
        yield "roem", roem
        # A nat row on paper hides whose the roem was.
        yield "roem_when_made", roem[figures["made"] == 1].where(lambda made: made["a"].notna(), axis=0)


def _with_both(counts: pd.DataFrame) -> _Counts:
    return counts.assign(value=counts["a"] + counts["b"])
