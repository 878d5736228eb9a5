"""What a player can see (features) and do (choices): the words of experiments and of a bot's rules.

The fields of the tuples here are the words of pipelines/words/vocabulary.py, which says what each means.
"""
