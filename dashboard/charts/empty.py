"""Why a chart has nothing to show, and what would fill it."""

from collections.abc import Collection

from trickbook.engine.language import later, listed, tr
from trickbook.pipelines.stats.needs import FROM_PEOPLE, Need
from trickbook.pipelines.stats.statistic import Statistic
from trickbook.pipelines.stats.tally import BIASED, LACKING, PASSED, REVOKED, UNCERTAIN

NO_DEALS = later("There are no deals yet. Simulate some, or import a score sheet.")
NONE_PASS = later("No deals pass these filters. Clear some of them.")
NO_PEOPLE = later("This chart is about people's games. Import a score sheet with the players' names.")
NO_NAMES = later(
    "These deals name no players. Import the sheet again with their names, or add them on the score pad."
)
ONLY_RESULTS = later("This chart needs deals, and these are results of whole matches. Import a score sheet.")
NO_CONTRACT = later("This player took none of these contracts. Choose another player, or add more deals.")
OTHER_RULES = later(
    "This chart is only for these rules: {choices}. Simulate some deals under one of them, or import a log."
)
FAILED = later(
    "This chart could not be made, because of a fault in Trickbook. Your data is not affected. The details are in the server's log."
)

_EACH_TEAMS_OWN = later("each team's own points and roem (also in a nat)")
# What a player with a pencil would write. The rest takes the cards themselves.
_ON_PAPER = {
    **dict.fromkeys((Need.POINTS, Need.ROEM_BY_TEAM), _EACH_TEAMS_OWN),
    **dict.fromkeys((Need.MAKER, Need.NAMED_MAKER), Need.NAMED_MAKER),
    **{
        need: need
        for need in (Need.TEAM, Need.BID, Need.TRICKS, Need.ROEM, Need.TRUMP, Need.DEALER, Need.DATES)
    },
}


def lacks_records(statistic: Statistic) -> bool:
    """Whether deals were left out because of what their log does not record."""
    return bool(statistic.left_out.get(LACKING) or statistic.left_out.get(BIASED))


def what_to_write_down(needs: Collection[Need]) -> str:
    on_paper = dict.fromkeys(tr(words) for need, words in _ON_PAPER.items() if need in needs)
    sentences = [tr("To see more, write this down next time: {needs}.", needs=listed(on_paper))] * bool(
        on_paper
    )
    if Need.CARDS in needs or Need.CALLS in needs:
        sentences.append(
            tr("Some questions need the calls and the cards themselves, which no score sheet holds.")
        )
    return " ".join(sentences)


def why_empty(statistic: Statistic, needs: tuple[Need, ...]) -> str:
    """From the reasons for which deals were left out. `needs` are the chart's."""
    reasons, needed = statistic.left_out, listed(map(tr, needs))
    if statistic.cause:
        return tr(statistic.cause, choices=listed(statistic.choices))
    if reasons.get(BIASED):
        return tr(
            "This chart needs: {needs}. Only some of these deals record that, and a sheet's gaps tend to follow the result, "
            "so counting the rest would mislead. Import a log that has it for every deal.",
            needs=needed,
        )
    if reasons.get(LACKING):
        cause = tr("This chart needs more than these deals record: {needs}.", needs=needed)
        filters = statistic.basis.filters
        # Simulated deals have no names and no dates.
        if filters.player or filters.since or filters.until or set(needs) & set(FROM_PEOPLE):
            return cause + " " + tr("Import a log that has this.")
        advice = tr("Import a log that has this, or simulate deals and choose the bots in the filters.")
        return f"{cause} {advice}"
    if reasons.get(UNCERTAIN):
        return tr(
            "The sheet can be read in more than one way, so its single deals are not sure. "
            "Import one that has a row for each deal, with: {needs}.",
            needs=needed,
        )
    if reasons.get(PASSED) or reasons.get(REVOKED):
        return tr("None of these deals was played out. The chart will fill when one is added.")
    return tr(NO_CONTRACT if statistic.basis.filters.player else NONE_PASS)
