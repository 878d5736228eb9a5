"""The club table, and a match's score sheet as players keep it."""

from trickbook.dashboard.charts.catalogue.players_club import rating_scale
from trickbook.dashboard.charts.chart import Answer
from trickbook.dashboard.charts.tables import Row, records
from trickbook.dashboard.charts.totals import team_names
from trickbook.dashboard.widgets.text_table import TableRow, figure_table
from trickbook.engine.core.cards import SUIT_SYMBOLS, SUITS
from trickbook.engine.games.game import Game
from trickbook.engine.games.rules import game_of
from trickbook.engine.language import isolated, left_to_right, number, tr
from trickbook.pipelines.stats.dimensions import KRAKEN
from trickbook.pipelines.stats.intervals import ENOUGH

_ROUND = 4  # deals between the subtotals of a boom


def club_sheet(ratings: Answer) -> None:
    scale, rows = rating_scale(ratings.game), []
    for row in records(ratings.table):
        rating = ""
        if row["value"] is not None:
            rating = f"{scale.show(row['value'], signed=True)} ± {scale.show(row['high'] - row['value'])}"
        counts = [number(row[column]) for column in ("deals", "won", "drawn", "lost")]
        cells = [_figure(row["rank"]), row["player"] + (" *" if row["only_with"] else ""), rating, *counts]
        rows.append(TableRow(cells, "faint" if row["deals"] < ENOUGH else "plain"))
    headings = ["#", tr("Player"), tr("Rating"), tr("Deals"), tr("Won"), tr("Drawn"), tr("Lost")]
    figure_table(headings, rows, {1})


def score_sheet(match: Answer) -> None:
    deals, game = records(match.table), game_of(match.game)
    teams = team_names(deals[0]["team_a"], deals[0]["team_b"])
    with_roem = game.has_roem and any(deal["roem_a"] is not None for deal in deals)
    headings = [cell for team in teams for cell in (team, *[tr("Roem")] * with_roem)]
    rows = []
    for count, deal in enumerate(deals, 1):
        cells = [cell for team in "ab" for cell in _team_cells(deal, team, game, with_roem)]
        contract = _contract(deal, teams, game)
        rows.append(
            TableRow([number(deal["deal_no"]), contract, *cells], "faint" if deal["uncertain"] else "plain")
        )
        if count == len(deals) or (game.has_roem and count % _ROUND == 0):
            totals = [cell for team in "ab" for cell in (number(deal[f"total_{team}"]), *[""] * with_roem)]
            rows.append(TableRow(["", tr("Total"), *totals], "sum"))
    figure_table(["#", tr("Contract"), *headings], rows, {1})


def _figure(value: float | None) -> str:
    return "" if value is None else number(value)


def _contract(deal: Row, teams: list[str], game: Game) -> str:
    if deal["passed"]:
        return tr("everyone passed")
    maker = deal["maker"] or (teams["ab".index(deal["maker_team"])] if deal["maker_team"] else "")
    call = _figure(deal["bid"]) + (SUIT_SYMBOLS[SUITS.index(deal["trump"])] if deal["trump"] else "")
    parts = [f"{isolated(maker)} {left_to_right(call)}" if maker else call]
    if deal["bid"] and (tricks := deal.get(f"tricks_{deal['maker_team']}")) is not None:
        parts.append(tr("took {tricks}", tricks=number(tricks)))
    if deal["doubled"]:
        parts.append(tr(KRAKEN[deal["doubled"]]))
    if deal["revoke_team"]:
        parts.append(tr("revoke"))
    elif deal["pit"]:
        parts.append(tr(game.words.all_tricks if deal["made"] else game.words.no_tricks))
    return " · ".join(filter(None, parts))


def _team_cells(deal: Row, team: str, game: Game, with_roem: bool) -> list[str]:
    """Tarneeb is kept in running totals, and a boom in points and roem that add up to the score."""
    score = deal[f"score_{team}"]
    if not game.has_roem:
        change = f"({number(score, signed=True)}) " if score else ""
        return [change + number(deal[f"total_{team}"]) if score else "–"]
    if deal["made"] is False and deal["maker_team"] == team and score == 0:
        return [tr(game.words.failed), *[""] * with_roem]
    points = deal[f"points_{team}"] if deal["made"] else min(score or 0, game.total_points)
    if not with_roem or deal["doubled"] or points is None or score is None:
        return [_figure(score), *[""] * with_roem]
    return [number(points), _figure(score - points or None)]
