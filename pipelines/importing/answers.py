"""Refusing, before anything is stored, an answer that none of a command's files asks for."""

import os
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from trickbook.engine.errors import UsageError
from trickbook.engine.language import listed, tr
from trickbook.pipelines.importing.job import import_file
from trickbook.pipelines.importing.questions import FLAGS, RULES
from trickbook.pipelines.readers.log import Upload
from trickbook.pipelines.readers.reading import Options
from trickbook.pipelines.store.database import Store


def check_answers(store: Store, files: Sequence[Upload | str | os.PathLike[str]], options: Options) -> None:
    given = {name: answer for name, answer in options.answers.items() if name in FLAGS}
    _check_choices(given, {name: flag.values for name, flag in FLAGS.items() if flag.values})
    asked: dict[str, dict[str, str]] = defaultdict(dict)
    # One answer may raise another question, or make one needless, so the answers are given as they are asked for.
    while len(given) < len(options.answers):
        reports = [import_file(store, file, replace(options, answers=given, dry_run=True)) for file in files]
        for report in reports:
            for question in report.questions.values():
                asked[question.id] |= question.answers
        wanted = {name: answer for name, answer in options.answers.items() if name in asked.keys() - given}
        _check_choices(wanted, asked)
        if not wanted:
            if all(report.questions or not report.error for report in reports) and RULES not in asked:
                raise _not_asked(next(name for name in options.answers if name not in given), asked)
            return  # a file that was not read to its end has something more pressing to report
        given |= wanted


def _check_choices(answers: Mapping[str, str], choices: Mapping[str, Collection[str]]) -> None:
    for name, answer in answers.items():
        if name in choices and answer not in choices[name]:
            raise UsageError(
                tr(
                    "“{text}” is no answer to the question {id}. Choose one of: {choices}.",
                    text=answer[:40],
                    id=name,
                    choices=listed(choices[name]),
                )
            )


def _not_asked(name: str, asked: Collection[str]) -> UsageError:
    if not asked:
        return UsageError(tr("There is no question “{id}”. Nothing needs an answer.", id=name[:40]))
    return UsageError(
        tr("There is no question “{id}”. The questions are: {ids}.", id=name[:40], ids=listed(asked))
    )
