"""What hands are worth, from playing the same cards every way."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from trickbook.dashboard.charts.breakdowns import as_marks, named
from trickbook.dashboard.charts.chart import Answer, Chart, Method, whole_option
from trickbook.dashboard.charts.figures import AxisScale, Figure
from trickbook.dashboard.charts.findings import too_few
from trickbook.dashboard.charts.grids import cell_grid
from trickbook.dashboard.charts.look import Look
from trickbook.dashboard.charts.shapes import Axes, hover, rows
from trickbook.dashboard.charts.tables import Row
from trickbook.engine.bots.settings import DEFAULT_BOTS
from trickbook.engine.core.cards import SUIT_SYMBOLS, SUITS
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import later, left_to_right, listed, number, tr, trn
from trickbook.engine.simulation import Run
from trickbook.pipelines.stats.groups import Group
from trickbook.pipelines.stats.intervals import ENOUGH
from trickbook.pipelines.stats.statistic import Basis, Statistic
from trickbook.pipelines.strategy import words
from trickbook.pipelines.strategy.advice import Advice, advise
from trickbook.pipelines.strategy.hand_classes import CLOSE, TOO_FEW, any_hand, class_dimensions, hand_classes
from trickbook.pipelines.strategy.question import (
    SEATS,
    AdviceRequest,
    ask_by_options,
    can_pass,
    may_choose_later,
    random_hand,
)

_MOST_DEALS = 200_000
_LENGTHS_NAMED = 3
_RUN = {"bots": DEFAULT_BOTS.name, "seed": "1"}
_FREE_CHOICE = later(
    "A pass is worth much here, because the first to call may name any suit after four passes. "
    "If your table draws a second suit instead, change that option of the rules (after_passes=draw)."
)
_SEEDS = range(2**63 - 1)


class _Advised(NamedTuple):
    question: AdviceRequest
    advice: Advice


def _scale(question: AdviceRequest, title: str) -> AxisScale:
    if question.for_match:
        return AxisScale(title, True, digits=1)
    return AxisScale(title, digits=game_of(question.rules).scale.decimals)


def _advice_query(group: Group, options: Mapping[str, str]) -> Statistic:
    rules, seed = group.rules[0], whole_option(options, "seed", _SEEDS)
    hand, offered = (options["hand"], options["offered"]) if options["hand"] else random_hand(rules, seed)
    question = ask_by_options(rules, {**options, "hand": hand, "offered": options["offered"] or offered})
    advice = advise(question, seed)
    found = pd.DataFrame(advice.prospects).astype({"bid": "Int64"})
    found = found.rename(columns={"score": "value", "score_low": "low", "score_high": "high"})
    found["recommended"] = [each == advice.recommended for each in advice.prospects]
    basis = Basis.of_runs(Run(rules, question.bots, seed))
    return Statistic(found, basis, advice.deals, details=_Advised(question, advice))


def _advice_figure(answer: Answer, look: Look) -> Figure:
    question, advice = answer.details(_Advised)
    found = answer.table
    labels = pd.Series([words.marked_label(advice, each) for each in advice.prospects])
    if advice.recommended is None:
        title = (
            words.measure_title(question) if question.for_match else tr("Expected score, yours less theirs")
        )
        return rows(as_marks(found, named(labels, str)), Axes(_scale(question, title)), look)
    costs = found.assign(value=found["behind"], low=found["behind_low"].clip(0), high=found["behind_high"])
    scale = _scale(question, tr("What each choice costs against the best"))
    if found["bid"].nunique() > 1:
        return _bids_figure(costs, scale, look)
    return rows(as_marks(costs, named(labels, str)), Axes(scale), look)


def _bids_figure(costs: pd.DataFrame, scale: AxisScale, look: Look) -> Figure:
    """Bids by trump, with a whole row for the pass. Cells show the difference from the advice, which has a star."""
    advised = costs["value"][costs["recommended"]].iloc[0]
    gains = costs.assign(
        value=advised - costs["value"], low=advised - costs["behind_high"], high=advised - costs["behind_low"]
    )
    passes = gains[gains["trump"].isna()]
    cells = pd.concat(
        [*(passes.assign(trump=suit) for suit in SUITS), gains.dropna(subset="trump")], ignore_index=True
    )
    cells = cells.assign(bid=cells["bid"].fillna(0)).sort_values(["trump", "bid"], ascending=[False, True])
    bids = cells["bid"].astype(pd.CategoricalDtype(sorted(set(cells["bid"]))))
    suits = named(cells["trump"], lambda suit: SUIT_SYMBOLS[SUITS.index(suit)])
    marks = as_marks(cells, named(bids, lambda bid: number(bid) if bid else tr("pass")), suits)
    scale = scale._replace(title=tr("Compared with the advice"))
    key = [f"{scale.title} (★)"] + [tr("* is a sacrifice or a bluff")] * bool(marks["gamble"].any())
    axes, texts, hovers = Axes(scale, tr("Bid"), " · ".join(key)), [], []
    for cell, figures in zip(marks.to_dict("records"), hover(marks, axes), strict=True):
        is_level = scale.show(abs(cell["value"])) == scale.show(0)
        shown = scale.show(cell["value"], signed=not is_level) + "*" * pd.notna(cell["gamble"])
        texts.append("★" if cell["recommended"] else shown)
        made = (
            tr("made {share}", share=words.chance_text(cell["made"])) if cell["contracts"] >= ENOUGH else ""
        )
        hovers.append(f"{figures}<br>{made}" if made else figures)
    # The advice is darkest, and the shade fades to nothing halfway down the choices.
    shade = (1 + marks["value"].clip(upper=0) / (costs["value"].median() or 1)).clip(lower=0)
    shade = shade.where(marks["gamble"].isna(), 0.5)
    return cell_grid(marks.assign(text=texts, shade=shade, hover=hovers), axes, look, signed=False)


def _advice_finding(answer: Answer) -> str:
    question, advice = answer.details(_Advised)
    return " ".join(
        [words.question_text(question), words.headline(question, advice), *words.reasons(question, advice)]
    )


def _classes_query(group: Group, options: Mapping[str, str]) -> Statistic:
    question = any_hand(group.rules[0], options["seat"], options["calls"], options["score"], options["bots"])
    aces = None if options["side_aces"] == "any" else whole_option(options, "side_aces", range(4))
    deals = whole_option(options, "deals", range(1, _MOST_DEALS + 1))
    seed = whole_option(options, "seed", _SEEDS)
    found = hand_classes(question, aces, deals, seed)
    basis = Basis.of_runs(Run(question.rules, question.bots, seed))
    if found.empty:
        return Statistic(found, basis, 0, cause=later("No such hand was dealt. Ask for more deals."))
    return Statistic(found, basis, int(found["deals"].sum()), details=question)


def _class_marks(answer: Answer) -> pd.DataFrame:
    found = answer.table
    marks = as_marks(found, *(named(found[each.key], each.label) for each in class_dimensions(answer.game)))
    return marks.assign(
        clear=~marks["call"].isin([CLOSE, TOO_FEW]), takes=~marks["call"].isin([CLOSE, TOO_FEW, "pass"])
    )


def _call_word(call: str) -> str:
    known = {"pass": tr("pass"), "play": tr("play"), CLOSE: tr("close"), TOO_FEW: TOO_FEW}
    return known.get(call) or tr("bid {tricks}", tricks=left_to_right(call))


def _classes_figure(answer: Answer, look: Look) -> Figure:
    marks, question = _class_marks(answer), answer.details(AdviceRequest)
    title = tr("Gain in the chance of winning the match") if question.for_match else tr("Gain over a pass")
    scale = _scale(question, title)
    # A pass beside a sacrifice, or a sure bid beside a bluff, is not ahead and so gets no figure.
    lead = (marks["value"].where(marks["takes"], -marks["value"]) * marks["clear"]).clip(lower=0)
    held = tr("Top trumps held") if game_of(answer.game).has_card_points else tr("Hand strength")
    axes = Axes(scale, tr("Trumps in your hand"), f"{tr('What the call gains')} · {held}")
    texts, hovers = [], []
    for mark, ahead, figures in zip(marks.to_dict("records"), lead, hover(marks, axes), strict=True):
        says, figure = (
            later("gains {figure}") if mark["takes"] else later("saves {figure}"),
            scale.show(ahead),
        )
        below = "" if figure == scale.show(0) else "\n" + tr(says, figure=figure)
        texts.append(_call_word(mark["call"]) + "*" * mark["gamble"] + below)
        hovers.append(figures + ("<br>" + _bolder_bid(question, mark) if mark["gamble"] else ""))
    shade = lead.where(marks["takes"], -lead) / (lead.max() or 1)
    return cell_grid(marks.assign(text=texts, shade=shade, hover=hovers), axes, look)


def _bolder_bid(question: AdviceRequest, mark: Row) -> str:
    gain = words.amount(question, mark["bolder_gain"])
    return tr("A bolder bid of {bid} would gain {gain}.", bid=mark["bolder_bid"], gain=gain)


def _bolder_bids(question: AdviceRequest, marks: pd.DataFrame) -> list[str]:
    bolder = marks[marks["gamble"]]
    if bolder.empty:
        return []
    says = later(
        "An asterisk marks hands on which a bolder bid would gain {gain} on average, although it will probably fail."
    )
    gain = (bolder["bolder_gain"] * bolder["count"]).sum() / bolder["count"].sum()
    return [tr(says, gain=words.amount(question, gain)), *words.bold_bidding(question)]


def _from_here_on(line: pd.DataFrame) -> pd.DataFrame:
    """Of classes in order of strength, those that take the contract, with no stronger one that passes."""
    return line[line["takes"] & ~(line["call"] == "pass")[::-1].cummax()[::-1]]


def _holdings_rule(marks: pd.DataFrame) -> list[str]:
    fewest = [
        tr("{count} with {holding}", holding=holding, count=left_to_right(taking["label"].iloc[0]))
        for holding, line in marks.sort_values("label").groupby("series", observed=True)
        if len(taking := _from_here_on(line))
    ]
    says = later("To take the contract you need this many trumps: {holdings}.")
    return [tr(says, holdings=listed(reversed(fewest)))] if fewest else []


def _bidding_rule(marks: pd.DataFrame) -> list[str]:
    """For the commonest numbers of trumps, the strength from which each bid is advised."""
    common = marks[marks["takes"]].groupby("label", observed=True)["count"].sum()
    sentences, starts_low = [], False
    for trumps in common.nlargest(_LENGTHS_NAMED).sort_index().index:
        steps, highest = [], 0
        for mark in _from_here_on(marks[marks["label"] == trumps].sort_values("series")).to_dict("records"):
            bids = list(map(int, mark["call"].split("–")))
            starts_low |= max(bids) < highest
            if min(bids) > highest:
                least, highest = re.match("[0-9]+", mark["strength"]), min(bids)
                if least:
                    steps.append(tr("{bid} from a strength of {least}", bid=highest, least=least[0]))
                else:
                    steps.append(tr("{bid} even with little strength", bid=highest))
        if steps:
            sentences.append(
                tr("With {count} trumps, bid {bids}.", count=left_to_right(trumps), bids=listed(steps))
            )
    if starts_low:
        sentences.append(
            tr("Some very strong hands do better to start lower, and to raise if they are outbid.")
        )
    return sentences


def _classes_finding(answer: Answer) -> str:
    marks, options, question = _class_marks(answer), answer.request.options, answer.details(AdviceRequest)
    if not (marks["count"] >= ENOUGH).any():
        return too_few()
    parts = (_holdings_rule if game_of(answer.game).has_card_points else _bidding_rule)(marks)
    if not parts:
        parts.append(tr("No kind of hand clearly gains by taking the contract."))
    elif marks["call"].isin(["pass", CLOSE]).any():
        parts.append(tr("With a weaker hand, pass."))
    if may_choose_later(question.state):
        parts.append(tr(_FREE_CHOICE))
    parts += _bolder_bids(question, marks)
    seat = tr(SEATS[question.state.turn])
    if options["side_aces"] == "any":
        parts.append(tr("This holds when you are {seat}.", seat=seat))
    else:
        says = trn(
            "This holds when you are {seat}, with {count} side ace.",
            "This holds when you are {seat}, with {count} side aces.",
            int(options["side_aces"]),
            seat=seat,
        )
        parts.append(says)
    parts += words.setting_sentences(question)
    return " ".join(parts if marks["usual_calls"].all() else [*parts, tr(words.UNUSUAL_CALLS)])


def _about_a_card(options: Mapping[str, str]) -> Chart:
    chart = next(each for each in CHARTS if each.specialise is _about_a_card)
    if not (options["plays"] or options["trump"]):
        return chart
    reading = later("Each card is played on the same deals, and bots play on from there.")
    return replace(chart, title=later("Which card to play?"), reading=reading)


CHARTS: tuple[Chart, ...] = (
    Chart(
        "play-or-pass",
        "bids",
        later("Play or pass?"),
        later(
            "The same cards are played both ways, after the calls before you. Trump is the offered suit, or your best. "
            "In an auction, a bid that will probably fail is not advised."
        ),
        _classes_query,
        _classes_figure,
        _classes_finding,
        applies=can_pass,
        method=Method.TRIES,
        scope="rules",
        options={"seat": "", "calls": "", "score": "", "side_aces": "any", "deals": "20000", **_RUN},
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
        method=Method.TRIES,
        scope="rules",
        options=dict.fromkeys(("hand", "seat", "calls", "offered", "trump", "plays", "score"), "") | _RUN,
        specialise=_about_a_card,
    ),
)
