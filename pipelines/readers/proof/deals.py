"""What a sheet's deals prove once they are scored, and what is left of a sheet whose scoring the rules lack."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from operator import add, sub
from typing import TypeAlias

from trickbook.engine.games.registry import GAMES
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import as_number, mostly, plain, tidy
from trickbook.pipelines.readers.deal_scoring import Pair, pair_text
from trickbook.pipelines.readers.proof.arithmetic import Figures, agrees, is_numbering
from trickbook.pipelines.readers.proof.asking import column_question
from trickbook.pipelines.readers.proof.deal_columns import REMARK
from trickbook.pipelines.readers.reading import Findings, Reading
from trickbook.pipelines.readers.result_sheets.figures import amount_in
from trickbook.pipelines.readers.result_sheets.sizes import totals_can_sink
from trickbook.pipelines.readers.sheets.contract import ScoredLine
from trickbook.pipelines.readers.sheets.lines import Sheet
from trickbook.pipelines.readers.sheets.total_rows import is_score_somehow
from trickbook.pipelines.readers.tables.column_mapping import signature

_FEWEST_ROWS = 3

_Matches: TypeAlias = Sequence[Sequence[ScoredLine]]


def withdraw_what_is_proven(matches: _Matches, findings: Findings, *, by_totals: bool) -> None:
    """A column needs no question if it follows from the deals, or if the sheet's totals come out without it."""
    if findings.seems_foreign and not mostly(chain.from_iterable(matches), lambda deal: not deal.problem):
        by_totals = True  # the file is refused for what it seems to be
    for name in [name for name in findings.questions if name.startswith(REMARK) and by_totals]:
        findings.withdraw(name)
    for headers in {match[0].line.headers for match in matches if findings.open_questions}:
        its_matches = [match for match in matches if match[0].line.headers == headers]
        names = [column_question(header, index) for index, header in enumerate(headers)]
        for name in findings.questions.keys() & names:
            columns = (index for index, each in enumerate(names) if each == name)
            if by_totals or all(_changes_nothing(index, its_matches) for index in columns):
                findings.withdraw(name)


def _changes_nothing(index: int, matches: _Matches) -> bool:
    cells = [
        [plain(tidy("".join(deal.line.written[index : index + 1]))) for deal in match] for match in matches
    ]
    amounts = [list(map(amount_in, texts)) for texts in cells]
    if all(_goes_round(texts) for texts in cells) or not any(text for texts in cells for text in texts):
        return True
    if not any(map(any, amounts)):  # names, which matter only where no deal is marked nat
        return any(deal.result.made is False for match in matches for deal in match)
    if all(_counts_up(each) for each in amounts):
        return True
    ways = zip(*map(_worked_out, matches), strict=True)
    return any(all(map(agrees, amounts, way)) for way in ways)


def _goes_round(texts: Sequence[str]) -> bool:
    """As the dealer does, or stays the same through a match."""
    return all(texts) and any(len(texts) > turn and texts[turn:] == texts[:-turn] for turn in (1, 2, 4))


def _counts_up(figures: Figures) -> bool:
    steps = {after - before for before, after in pairwise(each or 0 for each in figures)}
    return (steps == {1} and all(figures[1:])) or (is_numbering(figures) and steps <= {0, 1})


def _worked_out(match: Sequence[ScoredLine]) -> Iterator[Figures]:
    """Each team's score, points, roem and tricks; their sum and difference; and all of those as running totals."""
    for kind in ("score", "points", "roem", "tricks"):
        a, b = ([(getattr(deal.result, kind) or deal.score)[team] for deal in match] for team in (0, 1))
        for figures in (a, b, list(map(add, a, b)), list(map(sub, a, b))):
            yield from (figures, list(accumulate(figures)))


def totals_as_written(matches: _Matches, sheet: Sheet, rules: Rules, reading: Reading) -> list[Pair]:
    """Each match's own totals, if hardly a row is a deal of any rules and the user wants those kept instead."""
    is_in_doubt = reading.on_trial or reading.findings.seems_foreign
    if is_in_doubt or not (pairs := _figures_of_no_rules(matches, sheet, rules)):
        return []
    ways = {
        "sum": [(sum(a for a, _ in match), sum(b for _, b in match)) for match in pairs],
        "last": [match[-1] for match in pairs],
    }
    answers = {
        "sum": tr("Keep it as a match of {score}, with the rows added up", score=pair_text(ways["sum"][0]))
    }
    if totals_can_sink(game_of(rules)) or all(match == sorted(match) for match in pairs):
        answers["last"] = tr(
            "Keep it as a match of {score}, as in the last row", score=pair_text(ways["last"][0])
        )
    text = tr(
        "Hardly a row is a deal under these rules, so check that they are yours. "
        "If the sheet has a scoring of its own, such as in tens, it can be kept without its deals."
    )
    answer = reading.for_layout(signature(matches[0][0].line.headers)).ask("own-scoring", text, answers)
    return ways[answer] if answer else []


def _figures_of_no_rules(matches: _Matches, sheet: Sheet, rules: Rules) -> list[list[Pair]]:
    """Each row's two figures, if all have two and most fit neither these rules nor others."""
    roles, deals = sheet.sides, [deal for match in matches for deal in match]
    if not roles or len(deals) < _FEWEST_ROWS or 4 * sum(not deal.problem for deal in deals) > len(deals):
        return []
    pairs = [
        [pair for deal in match if not deal.line.problem and (pair := _pair(deal, roles))]
        for match in matches
    ]
    fitting = sum(_fits_other_rules(rules, pair) for match in pairs for pair in match)
    return pairs if sum(map(len, pairs)) == len(deals) >= 2 * fitting else []


def _pair(deal: ScoredLine, roles: tuple[str, str]) -> Pair | None:
    """With the roem, where that has columns of its own."""
    a, b = (as_number(deal.line.get(role)) for role in roles)
    roem_a, roem_b = (as_number(deal.line.filled(role) or "0") for role in ("roem_a", "roem_b"))
    return None if a is None or b is None or roem_a is None or roem_b is None else (a + roem_a, b + roem_b)


def _fits_other_rules(rules: Rules, pair: Pair) -> bool:
    if "scoring" in rules.options and is_score_somehow(rules, pair):
        return True
    return any(game.has_card_points and sum(pair) == game.total_points for game in GAMES.values())
