-- plays is public: add to it, never take away.

-- Sets of cards are bit masks, as in the engine: 16 bits a suit, with the two as its lowest.
CREATE OR REPLACE MACRO suit_cards(suit) AS 8191::BIGINT << (16 * suit::INTEGER);
CREATE OR REPLACE MACRO or_else(cards, others) AS coalesce(nullif(cards, 0), others);
CREATE OR REPLACE MACRO rank_of(card) AS '23456789TJQKA'[card % 16 + 1];

-- A view cannot call the engine, so it restates who may play what. A test holds the two together.
CREATE OR REPLACE VIEW plays AS
WITH rule_sets AS (
    SELECT cohort_id, game,
        coalesce((options ->> 'must_trump')::BOOLEAN, false) AS must_trump,
        (options ->> 'partner_exempt')::BOOLEAN AS partner_exempt,
        options ->> 'overtrump' AS overtrump, (options ->> 'undertrump') = 'never' AS never_undertrump
    FROM cohorts
), dealt AS (
    SELECT *, unnest(range((length(plays) + 3) // 4))::INTEGER AS t,
        list_transform(range(length(plays)), lambda i: unpacked(plays, i + 1)) AS played
    FROM deal_rows JOIN rule_sets USING (cohort_id)
), by_trick AS (
    SELECT *, played[4 * t + 1:4 * t + 4] AS trick, played[4 * t + 1] // 16 AS led,
        coalesce(list_bit_or(list_transform(played[:4 * t], lambda card: 1::BIGINT << card)), 0) AS gone,
        -- Ranks only matter for Klaverjassen's duty to overtrump, so these are its orders.
        list_transform(trick, lambda card: CASE card // 16
            WHEN trump THEN 8 + instr('78QKTA9J', rank_of(card)) WHEN led THEN instr('789JQKTA', rank_of(card)) ELSE 0 END
        ) AS heights,
        CASE WHEN t > 0 THEN (trick_winners >> (2 * t - 2)) & 3 WHEN (hands_0 >> played[1]) & 1 = 1 THEN 0
            WHEN (hands_1 >> played[1]) & 1 = 1 THEN 1 WHEN (hands_2 >> played[1]) & 1 = 1 THEN 2 ELSE 3 END AS leader
    FROM dealt
), by_card AS (
    SELECT *, unnest(range(1, len(trick) + 1))::INTEGER AS place FROM by_trick
), held AS (
    SELECT *, ((leader + place - 1) % 4)::INTEGER AS seat,
        CASE seat WHEN 0 THEN hands_0 WHEN 1 THEN hands_1 WHEN 2 THEN hands_2 ELSE hands_3 END & ~gone AS hand,
        hand & suit_cards(led) AS in_suit, hand & suit_cards(trump) AS trumps,
        greatest(heights[1], if(place > 2, heights[2], 0), if(place > 3, heights[3], 0)) AS best,
        place > 2 AND heights[place - 2] = best AS partner_wins,
        -- The trumps above none, and above the 7, 8, Q, K, T, A, 9 and J.
        trumps & ([8160, 8128, 8064, 7040, 4992, 4736, 640, 512, 0][greatest(best - 7, 1)]::BIGINT << (16 * trump::INTEGER))
            AS higher
    FROM by_card
), obliged AS (
    SELECT *, trumps & ~higher AS lower,
        CASE WHEN partner_exempt AND partner_wins AND led <> trump THEN hand
            WHEN overtrump = 'free' OR overtrump = 'opponents' AND partner_wins THEN or_else(trumps, hand)
            ELSE or_else(higher, or_else(trumps, hand)) END AS trumping
    FROM held
)
SELECT deal_id, t + 1 AS trick_no, place, seat, card_text(trick[place]) AS card,
    bit_count(CASE WHEN place = 1 THEN hand
        WHEN game = 'tarneeb' THEN or_else(in_suit, or_else(if(must_trump, trumps, 0), hand))
        WHEN game = 'kruisjassen' THEN if(in_suit <> 0, in_suit | trumps, hand)
        WHEN led = trump THEN trumping
        WHEN never_undertrump THEN or_else(in_suit, or_else(trumping & ~lower, or_else(hand & ~lower, hand)))
        ELSE or_else(in_suit, trumping) END) > 1 AS free_choice,
    card_costs[4 * t + place] AS cost
FROM obliged LEFT JOIN (SELECT deal_id, card_costs FROM review_rows) USING (deal_id);
