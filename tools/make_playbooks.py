"""Fits the playbook that ships for each preset, and writes it with its figures to data/playbooks/.

Run it as `python tools/make_playbooks.py [PRESET ...]` after any change to the fit, the words or `veteran`.
"""

import argparse
import json
from dataclasses import replace

from trickbook.engine.games.rules import PRESETS, Rules
from trickbook.engine.language import speaking
from trickbook.pipelines.documents import InLanguages
from trickbook.pipelines.languages import LANGUAGES, language
from trickbook.pipelines.playbooks.fitting import USUAL_FIT_DEALS, fit_playbook, title_for
from trickbook.pipelines.playbooks.naming import SHIPPED
from trickbook.pipelines.playbooks.report import fit_report


def make(preset: str, deals: int) -> None:
    rules, titles = Rules.of(preset), {}
    for code in LANGUAGES:
        with speaking(language(code)):
            titles[code] = title_for(rules)
    found = fit_playbook(rules, deals=deals)
    playbook, report = replace(found.playbook, title=InLanguages.of(titles)), fit_report(found)
    for row in (*report["rule_worths"], *report["losses"]):
        del row["text"]
    (SHIPPED / f"{preset}.toml").write_text(playbook.to_toml(), encoding="utf-8")
    (SHIPPED / f"{preset}.json").write_text(json.dumps(_rounded(report), indent=1) + "\n", encoding="utf-8")
    print(
        preset,
        *(f"{key}={report[key]}" for key in ("calls_alone", "cards_alone", "difference", "match_wins")),
    )


def _rounded(value: object) -> object:
    if isinstance(value, dict):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_rounded, value))
    return round(value, 4) if isinstance(value, float) else value


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", default=list(PRESETS))
    parser.add_argument("--deals", type=int, default=USUAL_FIT_DEALS)
    arguments = parser.parse_args()
    for each in arguments.presets:
        make(each, arguments.deals)
