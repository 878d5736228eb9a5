"""Installs the top-level folders as one package, finding subpackages so that none misses the wheel."""

from setuptools import find_packages, setup

LAYERS = ["engine", "pipelines", "dashboard", "data"]
ASSETS = ["py.typed", "*.sql", "*.css", "*.js", "*.svg", "*.html", "*.json", "*.npz", ".streamlit/*.toml"]

setup(
    package_dir={"trickbook": "api"} | {f"trickbook.{layer}": layer for layer in LAYERS},
    packages=["trickbook"]
    + [f"trickbook.{name}" for name in find_packages("api")]
    + [f"trickbook.{layer}" for layer in LAYERS]
    + [f"trickbook.{layer}.{name}" for layer in LAYERS for name in find_packages(layer)],
    package_data={"": [f"**/{pattern}" for pattern in ASSETS], "trickbook.data": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    include_package_data=False,
)
