"""What a file turned out to hold, for the report."""

from collections import Counter

import pandas as pd

from trickbook.engine.core.deal import DETAILS
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import isolated, later, tr
from trickbook.pipelines.importing.match_groups import LOOSE
from trickbook.pipelines.importing.report import MatchTotals, Report
from trickbook.pipelines.importing.staging import Stage

_MOST_MATCHES_SHOWN, _MOST_RESULTS_SHOWN = 100, 1000


def describe_competitions(stage: Stage, report: Report) -> None:
    """The part of the report that an answer can change, by putting rows under another competition."""
    report.competitions = list(dict.fromkeys(each.competition for each in stage.all_cohorts if not each.bots))
    report.results = stage.results[:_MOST_RESULTS_SHOWN]


def describe(stage: Stage, report: Report) -> None:
    describe_competitions(stage, report)
    report.rules = list(dict.fromkeys(cohort.rules for cohort in stage.all_cohorts))
    report.details = {DETAILS[detail]: count for detail, count in sorted(stage.details.items())}
    report.details |= Counter(result.detail for result in stage.results)
    if not len(stage.index):
        return
    matches, labels = match_totals(stage.index), stage.labels
    shown = matches[["labels", "deals", "score_a", "score_b"]].head(_MOST_MATCHES_SHOWN)
    for key, deals, a, b in shown.to_numpy().tolist():
        report.matches.append(
            MatchTotals(labels[key].match_name, labels[key].played_on, labels[key].teams, deals, (a, b))
        )
    for number, cohort in enumerate(stage.cohorts):
        notes = _on_length(
            cohort.rules, matches[(matches["cohort"] == number) & ~matches.index.isin(stage.ended)]
        )
        report.notes += [note for note in notes if note not in report.notes]


def explanation(report: Report) -> list[str]:
    """Why each column, and each row that is not an ordinary deal, was read as it was."""
    return [f"{isolated(part)}: {why}" if part else why for part, why in report.reasons]


def match_totals(index: pd.DataFrame) -> pd.DataFrame:
    deals = index[index["match"] != LOOSE].sort_values(["match", "deal_no"])
    scores = deals[["score_a", "score_b"]].astype(int)
    before = scores.groupby(deals["match"]).cumsum() - scores
    return (
        deals.assign(score_a=scores["score_a"], score_b=scores["score_b"], before=before.max(axis=1))
        .groupby("match")
        .agg(
            cohort=("cohort", "first"),
            labels=("labels", "first"),
            deals=("deal_no", "size"),
            last=("deal_no", "max"),
            score_a=("score_a", "sum"),
            score_b=("score_b", "sum"),
            peak=("before", "max"),
        )
    )


def _on_length(rules: Rules, matches: pd.DataFrame) -> list[str]:
    book, notes = rulebook(rules), []
    if any(
        is_finished(book, deals - 1, peak, peak)
        for deals, peak in matches[["deals", "peak"]].to_numpy().tolist()
    ):
        option = "target" if book.target else "deals"
        notes.append(
            tr(
                "A match plays on past its end ({option}={value}), and is kept whole. If you play longer, set that option.",
                option=option,
                value=rules.options[option],
            )
        )
    lengths = matches["last"].unique().tolist()
    last = lengths[0] if len(lengths) == 1 else book.deals
    if book.target or last >= book.deals:
        return notes
    if len(matches) > 1:
        says = later(
            "Every match stops after deal {last}, so none is finished. If that is a whole match, set deals={last}."
        )
        notes.append(tr(says, last=last))
    elif last % 4 == 0 and 2 * last > book.deals:  # everyone has dealt equally often, so it may well be over
        says = later(
            "The match stops after deal {last}, so it has no winner. "
            "If no more were played, count it as finished on its page, or set deals={last}."
        )
        notes.append(tr(says, last=last))
    return notes
