from typing import Annotated

from trickbook.cli.options import AsJson, Database, RulesName, Settings, app, argument, option
from trickbook.cli.output import print_json, print_rows, print_table, say, tell
from trickbook.engine.errors import UsageError
from trickbook.engine.games.options import spell
from trickbook.engine.games.rules import PRESETS, Rules, game_of, parse_settings
from trickbook.engine.language import tr
from trickbook.pipelines.house_rules import find_rules, forget_house_rules, house_rules, save_house_rules
from trickbook.pipelines.store.database import Store


@app.command()
def rules(
    name: Annotated[str | None, argument("R", "The rules to show.")] = None,
    named: RulesName = None,
    settings: Settings = None,
    save: Annotated[str | None, option("--save NAME", "Save R and --set as house rules.")] = None,
    forget: Annotated[str | None, option("--forget NAME", "Remove saved house rules.")] = None,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """List presets and house rules, or show the options of one."""
    if name is not None and named is not None:
        raise UsageError(tr("Give {first} or {second}, not both.", first="R", second="--rules"))
    store, name = Store.at(db), named if name is None else name
    if name is None and settings:
        raise UsageError(tr("--set changes a preset, so name one with --rules."))
    if name is None and save is not None:
        raise UsageError(tr("Name the rules to save, as in: trickbook rules amsterdam --save our-club"))
    if save is not None and forget is not None:
        raise UsageError(tr("Give {first} or {second}, not both.", first="--save", second="--forget"))
    chosen = None if name is None else find_rules(store, name, parse_settings(settings or []))
    if forget is not None:
        forget_house_rules(store, forget)
    if chosen is None:
        _list(store, as_json)
        return
    if save is not None:
        _save(store, save, chosen)
    if as_json:
        print_json({"name": chosen.name, "game": chosen.game, "options": chosen.options})
        return
    say(f"{chosen.name} ({chosen.game})")
    rows = [
        {
            "option": key,
            "value": spell(chosen.options[key]),
            "choices": each.describe_choices(),
            "meaning": tr(each.meaning),
        }
        for key, each in game_of(chosen).options.items()
        if each.applies(chosen.options)
    ]
    print_table(rows)


def _save(store: Store, name: str, chosen: Rules) -> None:
    before = house_rules(store)
    name = save_house_rules(store, name, chosen, replace=True)
    if before.get(name, chosen) == chosen:
        tell(tr("Saved as {name}.", name=name))
    else:
        tell(tr("Saved as {name}, which stood for “{rules}” until now.", name=name, rules=before[name].name))


def _list(store: Store, as_json: bool) -> None:
    rows = []
    for name, each in ({name: Rules.of(name) for name in PRESETS} | house_rules(store)).items():
        changes = {
            key: value for key, value in each.options.items() if value != game_of(each).options[key].default
        }
        spelt = " ".join(f"{key}={spell(value)}" for key, value in changes.items())
        row = {"name": name, "game": each.game, "preset": name in PRESETS}
        rows.append(row | {"changes": changes if as_json else spelt})
    print_rows(rows, as_json)
