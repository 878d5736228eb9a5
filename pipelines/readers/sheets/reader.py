"""From a file's sheets to rows in the fields of the log format."""

from collections.abc import Iterator
from itertools import count

from trickbook.engine.games.game import MATCH_ODDS
from trickbook.engine.games.match import is_finished
from trickbook.engine.games.rulebook import rulebook
from trickbook.engine.games.rules import Rules, game_of
from trickbook.engine.language import tr
from trickbook.pipelines.readers.log import Findings, Reading, Row, RulesNeededError
from trickbook.pipelines.readers.proof.asking import Asker
from trickbook.pipelines.readers.proof.deals import totals_as_written, withdraw_what_is_proven
from trickbook.pipelines.readers.result_sheets.sizes import MATCH
from trickbook.pipelines.readers.sheets.blocks import find_blocks, number_of
from trickbook.pipelines.readers.sheets.headers import PLAYERS
from trickbook.pipelines.readers.sheets.klaverjas import KlaverjasSheet, settle_pit_bonus
from trickbook.pipelines.readers.sheets.lines import Line, Sheet
from trickbook.pipelines.readers.sheets.scored import ScoredLine
from trickbook.pipelines.readers.sheets.tarneeb import TarneebSheet
from trickbook.pipelines.readers.sheets.total_check import TotalCheck

_BEYOND_A_SCORE = {"maker", "trump", "bid", "tricks", "tricks_a", "tricks_b"}


def read_sheets(sheets: list[Sheet], reading: Reading, findings: Findings) -> Iterator[Row]:
    if not any(sheet.lines for sheet in sheets):
        return
    findings.needs_rules = True
    if reading.rules is None:
        raise RulesNeededError(tr("the deal names no rules. Add them, or give --rules."))
    all_rules = [_as_the_app(reading.rules, sheet, reading, findings) for sheet in sheets]
    readers: list[KlaverjasSheet] | list[TarneebSheet]
    if game_of(reading.rules).sheet_reader == "tarneeb":
        readers = [
            TarneebSheet(sheet, rules, reading, findings)
            for sheet, rules in zip(sheets, all_rules, strict=True)
        ]
    else:
        readers = [KlaverjasSheet(sheet, reading.rules, reading, findings) for sheet in sheets]
        settle_pit_bonus(readers, sheets[0].grid.from_app, reading.pit_in_roem, findings)
    keys = count()
    for index, (sheet, rules) in enumerate(zip(sheets, all_rules, strict=True)):
        check, last_number = TotalCheck(findings), 0
        shared = _shared_fields(sheet, rules, reading.rules)
        findings.is_guesswork |= not (sheet.mapped or sheet.roles & {"tricks", "tricks_a", "roem_a", "roem"})
        blocks = find_blocks(sheet.lines, findings)
        matches = [match for block in blocks for match in _matches(readers[index].score(block), rules, check)]
        asker = Asker(reading, findings)
        withdraw_what_is_proven(matches, asker, by_totals=check.proves_the_scores)
        own_totals = totals_as_written(matches, sheet, rules, asker)
        for match, totals in zip(matches, own_totals, strict=False):
            line = match[-1].line
            yield Row(
                line.place,
                line.headers,
                line.written,
                _labels(line) | {"detail": MATCH, "own_scoring": True, "score": totals},
                match=next(keys),
            )
        for match in () if own_totals else matches:
            key, numbers = next(keys), _numbers(match, last_number)
            last_number = number_of(match[-1].line) or 0
            for deal, number in zip(match, numbers, strict=True):
                fields = {} if deal.problem else _fields(deal, number) | shared
                yield Row(deal.line.place, deal.line.headers, deal.line.written, fields, deal.problem, key)


def _shared_fields(sheet: Sheet, rules: Rules, given: Rules) -> dict[str, object]:
    changes = sorted((name, str(value)) for name, value in rules.options.items() - given.options.items())
    fields: dict[str, object] = {"detail": "result" if sheet.roles & _BEYOND_A_SCORE else "score"}
    return fields | {"options": tuple(changes)} if changes else fields


def _as_the_app(rules: Rules, sheet: Sheet, reading: Reading, findings: Findings) -> Rules:
    rules = _with_target(rules, sheet, reading, findings)
    if (
        sheet.grid.lacks_kaboot_bonus
        and rules.options.get("kaboot_bonus")
        and "kaboot_bonus" not in reading.settings
    ):
        findings.note(tr("The app gives no kaboot bonus, so the rules have kaboot_bonus=false."))
        return rules.changed({"kaboot_bonus": False})
    return rules


def _with_target(rules: Rules, sheet: Sheet, reading: Reading, findings: Findings) -> Rules:
    """An app knows what the match was played to, though the user may overrule it."""
    target = sheet.grid.target
    if (
        not target
        or game_of(rules).match_value != MATCH_ODDS
        or "target" in reading.settings.keys() | rules.changes.keys()
    ):
        return rules
    if target == rules.options["target"] or not 0 < target <= 500:
        return rules
    findings.note(tr("The app played to {target}, so that is the target.", target=target))
    return rules.changed({"target": target})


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
        if (
            starts is None
            and not number_of(deal.line)
            and not deal.line.get("match")
            and (deal.line.after or closed)
        ):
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
    if 0 in written or len(set(written)) < len(written) or any(deal.uncertain for deal in match):
        return list(range(1, len(match) + 1))
    if written not in (sorted(written), sorted(written, reverse=True)) and max(written) - min(written) >= len(
        written
    ):
        return list(range(1, len(match) + 1))
    offset = last_number if min(written) == last_number + 1 else 0
    return [number - offset for number in written]


def _labels(line: Line) -> dict[str, object]:
    return {role: line.get(role) for role in ("match", "date") if line.get(role)} | {
        "players": tuple(line.get(role) or None for role in PLAYERS),
        "teams": (line.get("team_a") or None, line.get("team_b") or None),
    }


def _fields(deal: ScoredLine, number: int) -> dict[str, object]:
    line, contract = deal.line, deal.contract
    fields: dict[str, object] = (
        deal.result._asdict()
        | _labels(line)
        | {
            "deal": number,
            "dealer": contract.dealer,
            "maker": contract.maker.seat,
            "trump": contract.trump,
            "passed": contract.passed,
            "uncertain": deal.uncertain,
            "roem_kept": deal.result.roem_total is not None,
        }
    )
    return {name: value for name, value in fields.items() if value is not None}
