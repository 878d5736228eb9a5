"""The visitor's guides, which any chart can be added to."""

from trickbook.dashboard.guide.spec import GUIDE
from trickbook.dashboard.widgets.shelf import Shelf
from trickbook.engine.language import tr
from trickbook.pipelines.documents import Document

GUIDES = Shelf(GUIDE, lambda: Document(tr("My guide")))
