"""Importing a file: read it, check every deal, recognise those that are stored, and store the rest."""

from trickbook.pipelines.importing.answers import check_answers
from trickbook.pipelines.importing.job import import_file
from trickbook.pipelines.importing.report import Report
from trickbook.pipelines.readers.log import Upload
from trickbook.pipelines.readers.reading import Options

__all__ = ["Options", "Report", "Upload", "check_answers", "import_file"]
