"""Files that ship with the product: made-up sample logs, example guides and translations."""

from pathlib import Path

FOLDER = Path(__file__).parent
