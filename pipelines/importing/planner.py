"""Deciding which of a file's rows are new, known or corrections, and asking where the user must decide."""

from itertools import islice, starmap

import numpy as np

from trickbook.engine.errors import AmbiguousError, UnreadableError
from trickbook.engine.language import tr, trn
from trickbook.pipelines.importing import questions
from trickbook.pipelines.importing.clashes import clashing_results
from trickbook.pipelines.importing.elsewhere import Elsewhere, find_elsewhere
from trickbook.pipelines.importing.known_deals import recognise
from trickbook.pipelines.importing.known_results import ResultPlan, plan_removals, recognise_results
from trickbook.pipelines.importing.plan import HELD_BACK, KNOWN, NEW, REWRITTEN, Plan
from trickbook.pipelines.importing.report import Rejection, Report
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.summary import describe_competitions
from trickbook.pipelines.readers.cells import LONGEST_NAME
from trickbook.pipelines.readers.reading import Options, Reading
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.moves import move

_MOST_NOTES_ON_RESULTS = 20


def plan_import(
    connection: Connection | None, stage: Stage, report: Report, earlier: int | None, *, may_move: bool
) -> tuple[Plan, ResultPlan]:
    """Without a connection, nothing is stored yet. `earlier` is a source that was made of the same bytes."""
    options = stage.reading.options
    similar = "replace" if options.similar == "update" else options.similar
    # An export has a result twice only if its owner kept both.
    repeats = "both" if similar == "keep both" or not stage.is_a_sheet else "first"

    def recognise_all() -> tuple[Plan, ResultPlan]:
        all_count = options.answers.get(questions.REPEATS, repeats) == "both"
        return recognise(connection, stage, similar, earlier), recognise_results(
            connection, stage.results, similar, all_count
        )

    deals, results = recognise_all()
    if connection and (found := find_elsewhere(connection, stage, deals, results, earlier)).stored:
        _settle_competition(connection, stage, found, may_move)
        deals, results = recognise_all()
    if connection and stage.is_a_sheet:
        if (positions := clashing_results(results)) and _keep_apart(stage, positions):
            deals, results = recognise_all()
        plan_removals(connection, results, stage, options.similar)
    describe_competitions(stage, report)
    _count(stage, deals, results, report)
    if results.has_repeats:
        stage.reading.answer_to(questions.which_repeat(), repeats)
    _ask_about_differences(deals, results, stage.reading)
    report.notes += [*deals.notes, *islice(results.notes, _MOST_NOTES_ON_RESULTS)]
    _check(report, options)
    return deals, results


def _settle_competition(connection: Connection, stage: Stage, found: Elsewhere, may_move: bool) -> None:
    theirs = dict.fromkeys([*found.deals.values(), *found.results.values()])
    question = questions.which_competition(len(found.deals), len(found.results), theirs, found.stored)
    answer = stage.reading.answer_to(question)
    questions.require_answers(stage.reading.findings)
    if answer == "move" and may_move:
        for competition, slots in found.stored.items():
            loose = [-slot for slot in slots if slot < 0]
            move(connection, [slot for slot in slots if slot > 0], competition, loose)
    elif answer != "both":  # a dry run cannot move them, but the counts are the same either way
        stage.put_under(found.deals, found.results)


def _keep_apart(stage: Stage, positions: list[int]) -> bool:
    results = [stage.results[position] for position in positions]
    evenings = list(dict.fromkeys(str(each.played_on or each.evening) for each in results))
    competition = evenings[0][:LONGEST_NAME]
    # Whoever gives --replace or --keep-both has said that the file belongs in this competition.
    default = "together" if stage.reading.options.similar in ("replace", "update", "keep both") else None
    answer = stage.reading.answer_to(questions.which_games(evenings, competition), default)
    questions.require_answers(stage.reading.findings)
    if answer == "apart":
        stage.put_under({}, dict.fromkeys(positions, competition))
    return answer == "apart"


def _count(stage: Stage, deals: Plan, results: ResultPlan, report: Report) -> None:
    positions = np.flatnonzero(deals.fate == HELD_BACK).tolist()
    held_back = map(Rejection, stage.places(positions), map(deals.reasons.__getitem__, positions))
    by_row = {stage.result_places[position]: reason for position, reason in results.reasons.items()}
    report.rejected = stage.in_file_order([*stage.rejected, *held_back, *starmap(Rejection, by_row.items())])
    report.imported = deals.count(NEW) + results.imported
    report.duplicates = deals.count(KNOWN, REWRITTEN) + results.duplicates
    report.replaced = frozenset([*deals.outgoing, *(-result_id for result_id in results.replaced)])


def _ask_about_differences(deals: Plan, results: ResultPlan, reading: Reading) -> None:
    if differences := [*deals.differences, *results.differences]:
        question = questions.which_version(
            differences,
            lacks_some=results.lacks_some or reading.options.similar == "update",
            shares_little=len(results.corrections) > 1 + sum(results.paired.values()),
        )
        # Where only a name, a date or the rules differ, the stored deals can stay and nothing is left out.
        reading.answer_to(question, None if deals.is_disputed or results.is_disputed else "keep")
    questions.require_answers(reading.findings)


def _check(report: Report, options: Options) -> None:
    if options.may_replace is not None and not report.replaced <= options.may_replace:
        raise AmbiguousError(
            tr("Nothing was stored, since this would replace other deals than were shown. Look again first.")
        )
    if options.strict and report.rejected:
        raise UnreadableError(
            trn(
                "Nothing was stored, since {count} row is bad and --strict was given.",
                "Nothing was stored, since {count} rows are bad and --strict was given.",
                len(report.rejected),
            )
        )
    if not report.stored_any:
        raise UnreadableError(tr("No row could be stored."))
