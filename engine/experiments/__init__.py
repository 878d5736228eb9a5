"""Bots play until a situation arises, and each choice is then tried on the same cards.

The fields of the tuples here are the words of pipelines/experiments/vocabulary.py, which says what each means.
"""
