"""The visitor's guides, which any chart can be added to."""

from trickbook.dashboard.guide.spec import GUIDE
from trickbook.dashboard.runtime.open_document import Library
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document

GUIDES = Library(GUIDE, lambda: Document(tr("My guide")))
