"""Deciding which of a file's rows are new, known or corrections, and asking where the user must decide."""

from itertools import starmap
from typing import NamedTuple

from trickbook.engine.errors import AmbiguousError, UnreadableError
from trickbook.engine.language import tr, trn
from trickbook.pipelines.competitions import LONGEST_NAME
from trickbook.pipelines.importing import questions
from trickbook.pipelines.importing.clashes import clashing_results
from trickbook.pipelines.importing.elsewhere import Elsewhere, find_elsewhere
from trickbook.pipelines.importing.known_deals import recognise
from trickbook.pipelines.importing.known_results import ResultPlan, plan_removals, recognise_results
from trickbook.pipelines.importing.plan import HELD_BACK, KNOWN, NEW, REWRITTEN, Plan
from trickbook.pipelines.importing.questions import Questionnaire
from trickbook.pipelines.importing.report import Options, Rejection, Report
from trickbook.pipelines.importing.staging import Stage
from trickbook.pipelines.importing.summary import describe_competitions
from trickbook.pipelines.store.database import Connection
from trickbook.pipelines.store.moves import move


class Plans(NamedTuple):
    deals: Plan
    results: ResultPlan

    @property
    def change_anything(self) -> bool:
        deals, results = self
        return bool(deals.count(NEW) or deals.outgoing or NEW in results.fates or results.replaced)


class Planner:
    """Without a connection, nothing is stored yet. `earlier` is a source that was made of the same bytes."""

    def __init__(
        self,
        connection: Connection | None,
        stage: Stage,
        options: Options,
        questionnaire: Questionnaire,
        earlier: int | None,
    ) -> None:
        self._connection, self._stage, self._options = connection, stage, options
        self._questionnaire, self._earlier = questionnaire, earlier
        # An export has a result twice only if its owner kept both.
        self._repeats = "both" if options.similar == "keep both" or not stage.is_a_sheet else "first"

    def plan(self, report: Report) -> Plans:
        connection, stage = self._connection, self._stage
        plans = self._recognise()
        if connection and (found := find_elsewhere(connection, stage, *plans, self._earlier)):
            self._settle_competition(connection, found)
            plans = self._recognise()
        if connection and stage.is_a_sheet:
            if (positions := clashing_results(plans.results)) and self._keep_apart(positions):
                plans = self._recognise()
            plan_removals(connection, plans.results, stage, self._options.similar)
        describe_competitions(stage, report)
        self._count(plans, report)
        self._ask_about_differences(plans)
        report.notes += plans.deals.notes + plans.results.notes
        self._check(report)
        return plans

    def _recognise(self) -> Plans:
        options, stage = self._options, self._stage
        similar = "replace" if options.similar == "update" else options.similar
        repeats_count = options.answers.get(questions.REPEATS, self._repeats) == "both"
        return Plans(
            recognise(self._connection, stage, similar, self._earlier),
            recognise_results(self._connection, stage.results, similar, repeats_count),
        )

    def _settle_competition(self, connection: Connection, found: Elsewhere) -> None:
        question = questions.which_competition(
            len(found.deals), len(found.results), found.competitions, found.stored
        )
        answer = self._questionnaire.ask(question)
        self._questionnaire.require_answers()
        if answer == "move" and not self._options.dry_run:
            for competition, slots in found.stored.items():
                loose = [-slot for slot in slots if slot < 0]
                move(connection, [slot for slot in slots if slot > 0], competition, loose)
        elif answer != "both":  # a dry run cannot move them, but the counts are the same either way
            self._stage.put_under(found.deals, found.results)

    def _keep_apart(self, positions: list[int]) -> bool:
        results = [self._stage.results[position] for position in positions]
        evenings = list(dict.fromkeys(str(each.played_on or each.evening) for each in results))
        competition = evenings[0][:LONGEST_NAME]
        # Whoever gives --replace or --keep-both has said that the file belongs in this competition.
        default = "together" if self._options.similar in ("replace", "update", "keep both") else None
        answer = self._questionnaire.ask(questions.which_games(evenings, competition), default)
        self._questionnaire.require_answers()
        if answer == "apart":
            self._stage.put_under({}, dict.fromkeys(positions, competition))
        return answer == "apart"

    def _count(self, plans: Plans, report: Report) -> None:
        stage, (deals, results) = self._stage, plans
        held_back = stage.index[deals.fate == HELD_BACK]
        places = stage.places(held_back) if len(held_back) else []
        rejected = list(map(Rejection, places, (deals.reasons[position] for position in held_back.index)))
        by_row = {stage.result_places[position]: reason for position, reason in results.reasons.items()}
        report.rejected = stage.in_file_order(
            [*stage.rejected, *rejected, *starmap(Rejection, by_row.items())]
        )
        report.imported = deals.count(NEW) + results.imported
        report.duplicates = deals.count(KNOWN, REWRITTEN) + results.duplicates
        report.replaced = frozenset([*deals.outgoing, *(-result_id for result_id in results.replaced)])

    def _ask_about_differences(self, plans: Plans) -> None:
        deals, results = plans
        if results.has_repeats:
            self._questionnaire.ask(questions.which_repeat(), self._repeats)
        if differences := [*deals.differences, *results.differences]:
            question = questions.which_version(
                differences,
                lacks_some=results.lacks_some or self._options.similar == "update",
                shares_little=len(results.corrections) > 1 + sum(results.paired.values()),
            )
            # Where only a name, a date or the rules differ, the stored deals can stay and nothing is left out.
            self._questionnaire.ask(question, None if deals.is_disputed or results.is_disputed else "keep")
        self._questionnaire.require_answers()

    def _check(self, report: Report) -> None:
        options = self._options
        if options.may_replace is not None and not report.replaced <= options.may_replace:
            raise AmbiguousError(
                tr(
                    "Nothing was stored, since this would replace other deals than were shown. Look again first."
                )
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
