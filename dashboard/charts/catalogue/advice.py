"""What hands are worth, from playing the same cards every way."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart, whole_option
from trickbook.dashboard.charts.figures import Figure, Scale
from trickbook.dashboard.charts.findings import too_few
from trickbook.dashboard.charts.grids import cell_grid, margin_of
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, hover, rows
from trickbook.engine.core.cards import SUIT_SYMBOLS, SUITS
from trickbook.engine.language import later, left_to_right, listed, number, percent, tr
from trickbook.engine.rules import Rules, game_of
from trickbook.engine.simulation import Run
from trickbook.engine.trials.situation import ADVISERS
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH, is_real, standard_error
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.strategy.advice import (
    SEATS,
    Advice,
    Question,
    advise,
    ask,
    can_pass,
    random_hand,
    read_seat,
)
from trickbook.pipelines.strategy.hand_classes import class_dimensions, hand_classes
from trickbook.pipelines.strategy.words import (
    UNUSUAL_CALLS,
    chance_text,
    choice_label,
    question_text,
    score_digits,
    verdict,
)

_MOST_DEALS = 200_000
_CLOSE, _TOO_FEW = "close", "?"
_SEEDS = range(2**63 - 1)


@dataclass(frozen=True, kw_only=True)
class _Advised(Statistic):
    question: Question
    advice: Advice


def _advice_query(group: Group, options: Mapping[str, str]) -> Statistic:
    rules, seed = group.rules[0], whole_option(options, "seed", _SEEDS)
    hand, offered = (options["hand"], options["offered"]) if options["hand"] else random_hand(rules, seed)
    question = ask(rules, hand, options["seat"], options["calls"], options["offered"] or offered)
    advice = advise(question, seed)
    found = pd.DataFrame(advice.prospects).rename(
        columns={"score": "value", "score_low": "low", "score_high": "high"}
    )
    basis = Basis.of_runs(Run(rules, ADVISERS, seed))
    return _Advised(found.astype({"bid": "Int64"}), basis, advice.deals, question=question, advice=advice)


def _advised(answer: Answer) -> _Advised:
    assert isinstance(answer.statistic, _Advised)
    return answer.statistic


def _advice_figure(answer: Answer, look: Look) -> Figure:
    advised = _advised(answer)
    scale = Scale(tr("Expected score, yours less theirs"), digits=score_digits(advised.question.rules))
    if answer.table["bid"].nunique() > 1:
        return _bids_figure(advised, scale, look)
    labels = [
        choice_label(each)
        + ("" if each.made is None else "\n" + tr("made {share}", share=chance_text(each.made)))
        for each in advised.advice.prospects
    ]
    return rows(as_marks(answer.table, named(pd.Series(labels), str)), Axes(scale), look)


def _bids_figure(advised: _Advised, scale: Scale, look: Look) -> Figure:
    """Bids by trump. The pass has a whole row, and the shades compare with it."""
    found = advised.table
    passes = found[found["trump"].isna()]
    cells = pd.concat(
        [*(passes.assign(trump=suit) for suit in SUITS), found.dropna(subset="trump")], ignore_index=True
    )
    cells = cells.assign(bid=cells["bid"].fillna(0)).sort_values(["trump", "bid"], ascending=[False, True])
    marks = as_marks(
        cells,
        named(
            cells["bid"].astype(pd.CategoricalDtype(sorted(set(cells["bid"])))),
            lambda bid: number(bid) if bid else tr("pass"),
        ),
        named(cells["trump"], lambda suit: SUIT_SYMBOLS[SUITS.index(suit)]),
    )
    gain = marks["value"] - (found["value"].median() if passes.empty else passes["value"].iloc[0])
    shade = gain / gain.where(gain > 0, -gain.min()).where(gain <= 0, gain.max()).replace(0, 1)
    texts = [
        f"{scale.show(cell['value'], signed=True)} {margin_of(scale, cell['value'], cell['low'], cell['high'])}"
        + ("\n" + chance_text(cell["made"]) if cell["contracts"] >= ENOUGH else "")
        for cell in marks.to_dict("records")
    ]
    axes = Axes(scale, tr("Bid"), tr("Expected score, and the chance of making it"))
    return cell_grid(marks.assign(text=texts, shade=shade, hover=hover(marks, axes)), axes, look)


def _advice_finding(answer: Answer) -> str:
    question, advice = _advised(answer).question, _advised(answer).advice
    parts = [question_text(question), verdict(question.rules, advice.prospects)]
    return " ".join(parts if advice.usual_calls else [*parts, tr(UNUSUAL_CALLS)])


def _classes_query(group: Group, options: Mapping[str, str]) -> Statistic:
    run = Run(group.rules[0], ADVISERS, whole_option(options, "seed", _SEEDS))
    aces = None if options["side_aces"] == "any" else whole_option(options, "side_aces", range(4))
    deals = whole_option(options, "deals", range(1, _MOST_DEALS + 1))
    found = hand_classes(run.rules, options["seat"].lower(), aces, deals, run.seed)
    if found.empty:
        return Statistic(
            found, Basis.of_runs(run), 0, cause=later("No such hand was dealt. Ask for more deals.")
        )
    return Statistic(found.assign(call=_clear_calls(found)), Basis.of_runs(run), int(found["deals"].sum()))


def _clear_calls(classes: pd.DataFrame) -> list[str]:
    """A class keeps its call only if the difference from a pass is beyond chance, among so many classes."""
    solid = int((classes["deals"] >= ENOUGH).sum())

    def call(row: Mapping[Hashable, Any]) -> str:
        if row["deals"] < ENOUGH:
            return _TOO_FEW
        return (
            row["call"] if is_real(row["value"], standard_error(row["low"], row["high"]), solid) else _CLOSE
        )

    return [call(row) for row in classes.to_dict("records")]


def _class_marks(answer: Answer) -> pd.DataFrame:
    found = answer.table
    marks = as_marks(found, *(named(found[each.key], each.label) for each in class_dimensions(answer.game)))
    return marks.assign(clear=~found["call"].isin([_CLOSE, _TOO_FEW]))


def _call_word(call: str) -> str:
    words = {"pass": tr("pass"), "play": tr("play"), _CLOSE: tr("close"), _TOO_FEW: _TOO_FEW}
    return words.get(call) or tr("bid {tricks}", tricks=left_to_right(call))


def _class_scale(answer: Answer) -> Scale:
    return Scale(tr("Gain over a pass"), digits=score_digits(Rules.of(answer.request.filters.rules or "")))


def _classes_figure(answer: Answer, look: Look) -> Figure:
    marks, scale = _class_marks(answer), _class_scale(answer)
    texts = [
        "\n".join(
            (
                _call_word(mark["call"]),
                scale.show(mark["value"], signed=True),
                margin_of(scale, mark["value"], mark["low"], mark["high"]),
            )
        )
        for mark in marks.to_dict("records")
    ]
    shade = (marks["value"] * marks["clear"]).pipe(lambda gain: gain / (gain.abs().max() or 1))
    held = tr("Hand strength") if "strength" in marks else tr("Top trumps held")
    axes = Axes(scale, tr("Trumps in your hand"), f"{scale.title} · {held}")
    return cell_grid(marks.assign(text=texts, shade=shade, hover=hover(marks, axes)), axes, look)


def _classes_finding(answer: Answer) -> str:
    marks, options = _class_marks(answer), answer.request.options
    if not (marks["count"] >= ENOUGH).any():
        return too_few()
    playing = marks[marks["clear"] & (marks["value"] > 0)]
    fewest = playing.sort_values(["series", "label"]).drop_duplicates("series")
    parts = [tr("Seat: {seat}.", seat=tr(SEATS[read_seat(options["seat"]) or 0]))]
    if options["side_aces"] != "any":
        parts.append(tr("Side aces: {count}.", count=options["side_aces"]))
    if fewest.empty:
        parts.append(tr("No class of hand clearly gains by taking the contract."))
    elif game_of(answer.game).bids_then_trump:
        share = percent(playing["count"].sum() / marks["count"].sum())
        parts.append(
            tr("A bid is clearly better than a pass in classes that hold {share} of the hands.", share=share)
        )
    else:
        holdings = listed(f"{mark['label']} ({mark['series']})" for mark in fewest.to_dict("records"))
        parts.append(
            tr("The fewest trumps with which a pass is clearly worse: {holdings}.", holdings=holdings)
        )
    return " ".join(parts if marks["usual_calls"].all() else [*parts, tr(UNUSUAL_CALLS)])


CHARTS = (
    Chart(
        "play-or-pass",
        "trump",
        later("Play or pass?"),
        later(
            "The same cards are played both ways, after passes by those before you. Trump is the offered suit, or your best."
        ),
        _classes_query,
        _classes_figure,
        _classes_finding,
        applies=can_pass,
        scope="rules",
        options={"seat": "forehand", "side_aces": "any", "deals": "20000", "seed": "1"},
        heading=lambda game: (
            tr("Pass, or how high to bid?") if game_of(game).bids_then_trump else tr("Play or pass?")
        ),
    ),
    Chart(
        "hand-advice",
        "advisor",
        later("What is this hand worth?"),
        later(
            "Bots play every choice on the same deals. A bid's score allows for being outbid; its chance is for when it stands."
        ),
        _advice_query,
        _advice_figure,
        _advice_finding,
        scope="rules",
        options={"hand": "", "seat": "", "calls": "", "offered": "", "seed": "1"},
    ),
)
