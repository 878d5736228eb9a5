"""Queries to start from: one for each view. They keep rule sets apart, and people, made-up people and bots."""

from trickbook.engine.language import later
from trickbook.pipelines.notebooks.notebook import Query

STARTERS = (
    Query(
        """SELECT rules, coalesce(bots, if(made_up, 'made-up', 'people')) AS played_by,
  round(100 * avg(made::INTEGER), 1) AS percent_made, count(*) AS contracts
FROM deals
WHERE made IS NOT NULL
GROUP BY ALL ORDER BY ALL""",
        "bars",
        later("Contracts made under each rule set"),
    ),
    Query(
        """SELECT player, players.made_up, rules, round(avg(score - score_against), 1) AS lead_per_deal, count(*) AS deals
FROM players JOIN deals USING (deal_id)
GROUP BY ALL HAVING count(*) >= 30
ORDER BY players.made_up, rules, lead_per_deal DESC""",
        "table",
        later("Each player's lead per deal"),
    ),
    Query(
        """SELECT trick_no, coalesce(bots, if(made_up, 'made-up', 'people')) AS played_by, round(avg(points), 1) AS points
FROM tricks JOIN deals USING (deal_id)
WHERE rules = 'rotterdam'
  AND deal_id IN (SELECT deal_id FROM deals WHERE rules = 'rotterdam' ORDER BY deal_id DESC LIMIT 20000)
GROUP BY ALL ORDER BY ALL""",
        "lines",
        later("Card points in each trick"),
    ),
    Query(
        """SELECT trick_no, coalesce(bots, if(made_up, 'made-up', 'people')) AS played_by,
  round(100 * avg(free_choice::INTEGER), 1) AS percent_free
FROM plays JOIN deals USING (deal_id)
WHERE rules = 'rotterdam'
  AND deal_id IN (SELECT deal_id FROM deals WHERE rules = 'rotterdam' ORDER BY deal_id DESC LIMIT 5000)
GROUP BY ALL ORDER BY ALL""",
        "lines",
        later("Plays with a free choice of card"),
    ),
    Query(
        """SELECT hands.trump_length AS partners_trumps, coalesce(bots, if(made_up, 'made-up', 'people')) AS played_by,
  round(100 * avg(made::INTEGER), 1) AS percent_made, count(*) AS contracts
FROM hands JOIN deals USING (deal_id)
WHERE rules = 'rotterdam' AND role = 'partner'
GROUP BY ALL ORDER BY ALL""",
        "bars",
        later("Contracts made, by partner's trumps"),
    ),
    Query(
        """SELECT "call" AS first_call, coalesce(bots, if(made_up, 'made-up', 'people')) AS played_by, count(*) AS deals
FROM calls JOIN deals USING (deal_id)
WHERE rules = 'tarneeb' AND call_no = 1
GROUP BY first_call, played_by
ORDER BY try_cast(first_call AS INTEGER) NULLS FIRST""",
        "bars",
        later("The first call in Tarneeb"),
    ),
    Query(
        """SELECT played_on, rules, team_a, team_b, score_a, score_b, made_up
FROM matches
WHERE origin = 'imported' AND finished
ORDER BY made_up, abs(score_a - score_b) / greatest(abs(score_a), abs(score_b), 1)
LIMIT 10""",
        "table",
        later("The closest matches"),
    ),
    Query("SELECT source_id, kind, name, rules, deals\nFROM sources", "table", later("What is stored")),
)
