"""Importing text in tests, and looking at what came of it."""

import json

from trickbook.engine.games.rules import Rules
from trickbook.pipelines.importing import Options, Upload, import_file
from trickbook.pipelines.readers import open_log
from trickbook.pipelines.readers.reading import Reading


def upload(content, name="sheet.csv"):
    """Bytes, text, or a list of deals as JSON Lines."""
    if isinstance(content, list):
        content, name = "".join(json.dumps(deal) + "\n" for deal in content), "log.jsonl"
    return Upload(name, content.encode() if isinstance(content, str) else content)


def imported(store, content, rules=None, **options):
    return import_file(store, upload(content), Options(rules, **options))


def asked(report):
    """The ids of the questions that keep the file from being stored."""
    return [question.id for question in report.open_questions]


def read(content, rules="amsterdam", **said):
    """A reader's rows and what it noticed, which needs no database."""
    reading = Reading(Rules.of(rules), Options(**said))
    with open_log(upload(content)) as log:
        return list(log(reading)), reading.findings
