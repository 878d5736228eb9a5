"""A pad's teams and deals, as the table would say them."""

from trickbook.engine.core.cards import SUIT_SYMBOLS
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import isolated, later, left_to_right, number, tr
from trickbook.pipelines.club.score_pad import Event, Pad, PadDeal
from trickbook.pipelines.stats.dimensions import KRAKEN

EVENTS: dict[Event, str] = {
    "nat": later("Nat"),
    "pit": later("Pit"),
    "tegenpit": later("Tegenpit"),
    "makers revoke": later("Makers revoked"),
    "defenders revoke": later("Defenders revoked"),
    "passed": later("All passed"),
}


def team_names(pad: Pad) -> tuple[str, str]:
    a, b = pad.labels.teams
    return isolated(a or tr("Us")), isolated(b or tr("Them"))


def contract_text(pad: Pad, deal: PadDeal) -> str:
    jotting, words = deal.jotting, []
    if jotting.maker_team is not None:
        player = None if jotting.maker is None else pad.labels.players[jotting.maker]
        words.append(isolated(player) if player else team_names(pad)[jotting.maker_team])
    if call := f"{jotting.bid or ''}{'' if jotting.trump is None else SUIT_SYMBOLS[jotting.trump]}":
        words.append(left_to_right(call))
    if jotting.doubled:
        words.append(tr(KRAKEN[jotting.doubled]))
    if jotting.event:
        words.append(tr(EVENTS[jotting.event]))
    elif deal.made is False:
        words.append(tr(game_of(pad.rules).words.failed).capitalize() or tr("Failed"))
    return " · ".join(words)


def score_text(pad: Pad, score: tuple[int, int]) -> str:
    return " · ".join(f"{name} {number(points)}" for name, points in zip(team_names(pad), score, strict=True))
