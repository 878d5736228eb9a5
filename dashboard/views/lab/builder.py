"""Building an experiment by picking from lists. Its words live in the URL, as the command takes them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from trickbook.dashboard.runtime import address, playbooks, session
from trickbook.dashboard.runtime.experiments import most_situations
from trickbook.dashboard.widgets.conditions import condition_rows
from trickbook.dashboard.widgets.controls import choice, number_box, several, typed, url_choice
from trickbook.dashboard.widgets.prose import heading, prose
from trickbook.dashboard.widgets.rules_picker import rules_picker, url_rules
from trickbook.engine.errors import TrickbookError
from trickbook.engine.games.rules import Rules
from trickbook.engine.language import number, tr, whole_number
from trickbook.engine.trials.finding import MOST_CHOICES
from trickbook.pipelines.experiments.claims import CLAIMS, size_asked
from trickbook.pipelines.experiments.design import OPTIONS
from trickbook.pipelines.experiments.phrases import where
from trickbook.pipelines.strategy.tables import TABLE_NAMES, USUAL
from trickbook.pipelines.words.conditions import Condition
from trickbook.pipelines.words.reading import choice_names, read_conditions, read_split
from trickbook.pipelines.words.vocabulary import JUDGES, choices_for, features_for

PARAMETERS = ("name", "under", *OPTIONS)
# By judge, the usual number of situations first.
_SIZES = {"play": (4000, 1000, 10_000, 20_000, 100_000, 1_000_000), "solver": (100, 50, 200, 1000)}
_SEEDS = range(10**9)


def open_experiment(parameters: Mapping[str, str]) -> None:
    session.set_parameters({key: parameters.get(key) for key in PARAMETERS})


def asked_options() -> dict[str, str]:
    """As the chart takes them."""
    options = {key: session.parameter(key) for key in ("name", *OPTIONS)}
    judge = size_asked(options)[0]
    if not options["situations"] and (judge == "solver" or not options["name"]):
        options["situations"] = str(_SIZES[judge][0])
    with suppress(TrickbookError):  # the experiment then says what is wrong with the name
        options["bots"] = playbooks.written_out(options["bots"])
    return options


def chosen_rules() -> Rules:
    claim = CLAIMS.get(session.parameter("name"))
    rules = url_rules(Rules.of(claim.rules) if claim else None)
    address.pin({"under": rules.name})
    return rules


def builder(rules: Rules) -> None:
    rules_picker(tr("Rules"), "lab-rules", rules, partial(_change_rules, rules))
    heading(tr("The situation"))

    def revise(how: Callable[[Sequence[Condition]], list[Condition]]) -> None:
        _reword("when", " ".join(map(str, how(_conditions(rules)))))

    condition_rows(rules, features_for(rules), _conditions(rules), revise)
    titles = {name: tr(feature.title) for name, feature in features_for(rules).items()}
    heading(tr("The choices"))
    labels = {name: each.label for name, each in choices_for(rules).items()}
    picked = [name for name in dict.fromkeys(choice_names(_words()["try"])) if name in labels][:MOST_CHOICES]
    several(tr("Choices to compare"), "try", labels, picked, lambda names: _reword("try", " ".join(names)))
    splits, by = {"": tr("Nothing")} | titles, _split(rules)
    if by and by.sign:
        splits[str(by)] = where([by])
    choice(tr("Split by"), "by", splits, str(by or ""), partial(_reword, "by"))
    with st.expander(tr("The table, the match score and the size")):
        _settings(rules)


def _words() -> dict[str, str]:
    """Those that say which experiment it is: the URL's, or else its claim's."""
    claim = CLAIMS.get(session.parameter("name"))
    own = claim.options if claim else dict.fromkeys(("when", "try", "by", "score"), "")
    return {key: session.parameter(key, text) for key, text in own.items()}


def _reword(key: str, text: str) -> None:
    """A ready experiment that is changed becomes the visitor's own."""
    session.set_parameters(_words() | {key: text}, name=None)


def _conditions(rules: Rules) -> list[Condition]:
    """Those that can be read. The page names a word that cannot, and the next change drops it."""
    with suppress(TrickbookError):
        return list(dict.fromkeys(read_conditions(rules, _words()["when"])))
    found: dict[Condition, None] = {}
    for word in _words()["when"].split()[:100]:
        with suppress(TrickbookError):
            found |= dict.fromkeys(read_conditions(rules, word))
    return list(found)


def _split(rules: Rules) -> Condition | None:
    with suppress(TrickbookError):
        return read_split(rules, _words()["by"])
    return None


def _change_rules(old: Rules, new: Rules) -> None:
    """Words that the new rules do not have are dropped."""
    choices = " ".join(name for name in choice_names(_words()["try"]) if name in choices_for(new))
    kept = {"when": " ".join(map(str, _conditions(new))), "try": choices, "by": str(_split(new) or "")}
    kept["score"] = _words()["score"] if old.game == new.game else ""
    if kept != _words() or old.game != new.game:
        session.set_parameters(kept, name=None)
    session.set_parameter("under", new.name)


def _settings(rules: Rules) -> None:
    judge, situations = size_asked(asked_options())
    bots = session.parameter("bots", USUAL)
    tables = {bots: bots[:60]} | {name: tr(title) for name, title in TABLE_NAMES.items()}
    tables |= {"basic": tr("Bots: {name}", name="basic")} | playbooks.playbook_titles(rules.game)
    judges = {name: tr(title) for name, title in JUDGES.items()}
    sizes = {size for size in _SIZES[judge] if size <= most_situations(judge, session.limits())}
    counts = {str(size): number(size) for size in sorted({*sizes, situations})}

    def change_judge(chosen: str) -> None:
        session.set_parameters(judge=chosen, situations=None)

    with st.grid(2, min_column_width=200):
        url_choice(tr("The table"), "bots", tables, USUAL, "stretch")
        choice(tr("After the choice"), "judge", judges, judge, change_judge)
        url_choice(tr("Situations"), "situations", counts, str(situations), "stretch")
        seed = whole_number(session.parameter("seed", "1"), _SEEDS)
        number_box(tr("Seed"), "seed", seed, _SEEDS, lambda new: session.set_parameters(seed=new))
    example = "25,18" if rules.options["target"] else "900,1050,13"
    box = typed("score", _words()["score"], partial(_reword, "score"))
    st.text_input(tr("Match score"), max_chars=80, placeholder=example, **box)
    prose(
        tr(
            "Your total, theirs and, in a boom, the deal's number. The measure is then the chance of winning the match."
        ),
        "small",
    )
