"""From a file's sheets to rows in the fields of the log format."""

from collections.abc import Iterator
from itertools import count

from trickbook.engine.games.game import MATCH_ODDS
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.readers.log import CellGrid, Fields, Row
from trickbook.pipelines.readers.proof.deals import totals_as_written, withdraw_what_is_proven
from trickbook.pipelines.readers.reading import Reading
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.readers.sheets.blocks import find_blocks, number_of
from trickbook.pipelines.readers.sheets.contract import ScoredLine
from trickbook.pipelines.readers.sheets.headers import PLAYERS
from trickbook.pipelines.readers.sheets.klaverjas import KlaverjasSheet, settle_pit_bonus
from trickbook.pipelines.readers.sheets.lines import Line, Sheet
from trickbook.pipelines.readers.sheets.tarneeb import TarneebSheet
from trickbook.pipelines.readers.sheets.total_check import TotalCheck
from trickbook.pipelines.readers.tables.column_mapping import signature

_BEYOND_A_SCORE = {"maker", "trump", "bid", "tricks", "tricks_a", "tricks_b"}


def read_sheets(sheets: list[Sheet], reading: Reading) -> Iterator[Row]:
    if not (sheets := [sheet for sheet in sheets if sheet.lines]):
        return
    reading.findings.is_handwritten = True
    given, keys, scorers = reading.given_rules(), count(), []
    scorer_of = TarneebSheet if game_of(given).sheet_reader == "tarneeb" else KlaverjasSheet
    for sheet in sheets:
        layout = signature(sheet.lines[0].headers)
        scorers.append(scorer_of(sheet, _rules_of(sheet.grid, given, reading), reading.for_layout(layout)))
    of_klaverjassen = [each for each in scorers if isinstance(each, KlaverjasSheet)]
    settle_pit_bonus(of_klaverjassen, reading, from_app=sheets[0].grid.from_app)
    for sheet, scorer in zip(sheets, scorers, strict=True):
        yield from _rows(sheet, scorer, keys, reading)


def _rows(
    sheet: Sheet, scorer: KlaverjasSheet | TarneebSheet, keys: Iterator[int], reading: Reading
) -> Iterator[Row]:
    """`keys` numbers the matches of the whole file."""
    rules, check, last_number = scorer.rules, TotalCheck(reading), 0
    reading.findings.is_guesswork |= not (
        sheet.mapped or sheet.roles & {"tricks", "tricks_a", "roem_a", "roem"}
    )
    blocks = find_blocks(sheet.lines, reading)
    matches = [match for block in blocks for match in _matches(scorer.score(block), rules, check)]
    withdraw_what_is_proven(matches, reading.findings, by_totals=check.proves_the_scores)
    if own_totals := totals_as_written(matches, sheet, rules, reading):
        for line, totals in zip((match[-1].line for match in matches), own_totals, strict=True):
            fields = _labels(line) | {"detail": MATCH, "own_scoring": True, "score": totals}
            yield Row(line.place, line.headers, line.written, fields, match=next(keys))
        return
    shared: Fields = {"detail": "result" if sheet.roles & _BEYOND_A_SCORE else "score"}
    if changes := rules.options.items() - reading.given_rules().options.items():
        shared["options"] = tuple(sorted((name, str(value)) for name, value in changes))
    for match in matches:
        key, numbers = next(keys), _numbers(match, last_number)
        last_number = number_of(match[-1].line) or 0
        for deal, number in zip(match, numbers, strict=True):
            fields = {} if deal.problem else _fields(deal, number) | shared
            yield Row(deal.line.place, deal.line.headers, deal.line.written, fields, deal.problem, key)


def _rules_of(grid: CellGrid, rules: Rules, reading: Reading) -> Rules:
    """An app knows what the match was played to and how it scores, though the user may overrule it."""
    told, target = reading.options.settings.keys(), grid.target or 0
    has_usual_target = (
        game_of(rules).match_value == MATCH_ODDS and "target" not in told | rules.changes.keys()
    )
    if has_usual_target and 0 < target <= 500 and target != rules.options["target"]:
        reading.note(tr("The app played to {target}, so that is the target.", target=target))
        rules = rules.changed({"target": target})
    if grid.lacks_kaboot_bonus and rules.options.get("kaboot_bonus") and "kaboot_bonus" not in told:
        reading.note(tr("The app gives no kaboot bonus, so the rules have kaboot_bonus=false."))
        rules = rules.changed({"kaboot_bonus": False})
    return rules


def _matches(deals: list[ScoredLine], rules: Rules, check: TotalCheck) -> Iterator[list[ScoredLine]]:
    """Where nothing is numbered, a match ends at the first gap after it is finished."""
    match: list[ScoredLine] = []
    totals, closed = [0, 0], False
    check.start_match()
    for deal in deals:
        if deal.line.is_total or check.is_unlabelled_total(deal):
            check.compare(deal.line)
            closed = True
            continue
        starts = deal.starts_match
        is_labelled = number_of(deal.line) or deal.line.get("match")
        if starts is None and not is_labelled and (deal.line.after or closed):
            starts = is_finished(rulebook(rules), len(match), *totals)
        if starts and match:
            yield match
            match, totals = [], [0, 0]
            check.start_match()
        match.append(deal)
        check.add(deal)
        totals, closed = [total + score for total, score in zip(totals, deal.score, strict=True)], False
    if match:
        yield match


def _numbers(match: list[ScoredLine], last_number: int) -> list[int]:
    """The numbers as written if they can be trusted. Bad rows count too, so that mending one moves no other."""
    written = [number_of(deal.line) or 0 for deal in match]
    is_in_order = written in (sorted(written), sorted(written, reverse=True))
    is_muddled = len(set(written)) < len(written) or (
        not is_in_order and max(written) - min(written) >= len(written)
    )
    if 0 in written or is_muddled or any(deal.uncertain for deal in match):
        return list(range(1, len(match) + 1))
    offset = last_number if min(written) == last_number + 1 else 0
    return [number - offset for number in written]


def _labels(line: Line) -> Fields:
    return {role: line.get(role) for role in ("match", "date") if line.get(role)} | {
        "players": tuple(line.get(role) or None for role in PLAYERS),
        "teams": (line.get("team_a") or None, line.get("team_b") or None),
    }


def _fields(deal: ScoredLine, number: int) -> Fields:
    contract, fields = deal.contract, deal.result._asdict() | _labels(deal.line)
    fields.update(
        dealer=contract.dealer, maker=contract.maker.seat, trump=contract.trump, passed=contract.passed
    )
    fields.update(deal=number, uncertain=deal.uncertain, roem_kept=deal.result.roem_total is not None)
    return {name: value for name, value in fields.items() if value is not None}
