"""The pages. `widgets/pages.py` lists them."""
