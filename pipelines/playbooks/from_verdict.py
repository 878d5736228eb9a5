"""An experiment's finding as rules for a playbook."""

from trickbook.pipelines.experiments.verdict import Verdict
from trickbook.pipelines.words.conditions import Condition, simplified
from trickbook.pipelines.words.playbook import PlaybookRule
from trickbook.pipelines.words.vocabulary import CHOICES


def rules_from(verdict: Verdict) -> list[PlaybookRule]:
    """The exceptions come first, since the first rule that fits decides.

    There are none for what a rule cannot say: a kraak, another rule, or a finding for one match score.
    """
    experiment, rules = verdict.result.experiment, []
    if experiment.scores or any(name == "double" or CHOICES[name].rule for name in experiment.choices):
        return []
    for finding in (*verdict.exceptions, *(each for each in verdict.advice if each.is_clear)):
        then = experiment.choices[finding.best]
        # It was tried only where the other choices were legal too.
        needs = [CHOICES[name].needs for name in experiment.choices if name != then]
        implied = [
            Condition(*each) for each in needs if isinstance(each, tuple) and each != CHOICES[then].needs
        ]
        when = simplified(
            each for each in (*experiment.when, *finding.when, *implied) if each.feature != "choices"
        )
        rules.append(PlaybookRule(when, then))
    return rules
