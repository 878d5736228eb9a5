-- plays is public: add to it, never take away.

-- Sets of cards are bit masks, as in the engine: 16 bits a suit, with the two as its lowest.
CREATE OR REPLACE MACRO suit_cards(suit) AS 8191::BIGINT << (16 * suit::INTEGER);
CREATE OR REPLACE MACRO or_else(cards, others) AS coalesce(nullif(cards, 0), others);
-- Ranks only matter for Klaverjassen's duty to overtrump, so these are its orders, for the cards from 7 to ace.
CREATE OR REPLACE MACRO height_of(card, trump, led) AS CASE card // 16
    WHEN trump THEN [9, 10, 15, 13, 16, 11, 12, 14][card % 16 - 4]
    WHEN led THEN [1, 2, 3, 7, 4, 5, 6, 8][card % 16 - 4] ELSE 0 END;

-- A view cannot call the engine, so it restates who may play what. A test holds the two together.
CREATE OR REPLACE VIEW plays AS
WITH rule_sets AS (
    SELECT cohort_id, game,
        coalesce((options ->> 'must_trump')::BOOLEAN, false) AS must_trump,
        (options ->> 'partner_exempt')::BOOLEAN AS partner_exempt,
        options ->> 'overtrump' AS overtrump, (options ->> 'undertrump') = 'never' AS never_undertrump
    FROM cohorts
), dealt AS (
    SELECT *, unnest(range((length(plays) + 3) // 4))::INTEGER AS t FROM deal_rows JOIN rule_sets USING (cohort_id)
), by_trick AS (
    -- As plain columns, since a list would be copied for every card.
    SELECT *, length(plays) - 4 * t AS cards_left,
        unpacked(plays, 4 * t + 1) AS card_1, unpacked(plays, 4 * t + 2) AS card_2,
        unpacked(plays, 4 * t + 3) AS card_3, unpacked(plays, 4 * t + 4) AS card_4, card_1 // 16 AS led,
        height_of(card_1, trump, led) AS height_1, height_of(card_2, trump, led) AS height_2,
        height_of(card_3, trump, led) AS height_3,
        coalesce(list_bit_or(list_transform(range(4 * t), lambda i: 1::BIGINT << unpacked(plays, i + 1))), 0) AS gone,
        CASE WHEN t > 0 THEN (trick_winners >> (2 * t - 2)) & 3 WHEN (hands_0 >> card_1) & 1 = 1 THEN 0
            WHEN (hands_1 >> card_1) & 1 = 1 THEN 1 WHEN (hands_2 >> card_1) & 1 = 1 THEN 2 ELSE 3 END AS leader
    FROM dealt
), by_card AS (
    SELECT * FROM by_trick, (VALUES (1), (2), (3), (4)) AS places(place) WHERE cards_left - place >= 0
), held AS (
    SELECT *, ((leader + place - 1) % 4)::INTEGER AS seat,
        CASE seat WHEN 0 THEN hands_0 WHEN 1 THEN hands_1 WHEN 2 THEN hands_2 ELSE hands_3 END & ~gone AS hand,
        hand & suit_cards(led) AS in_suit, hand & suit_cards(trump) AS trumps,
        greatest(height_1, if(place > 2, height_2, 0), if(place > 3, height_3, 0)) AS best,
        place > 2 AND if(place = 3, height_1, height_2) = best AS partner_wins,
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
SELECT deal_id, t + 1 AS trick_no, place, seat,
    card_text(CASE place WHEN 1 THEN card_1 WHEN 2 THEN card_2 WHEN 3 THEN card_3 ELSE card_4 END) AS card,
    bit_count(CASE WHEN place = 1 THEN hand
        WHEN game = 'tarneeb' THEN or_else(in_suit, or_else(if(must_trump, trumps, 0), hand))
        WHEN game = 'kruisjassen' THEN if(in_suit <> 0, in_suit | trumps, hand)
        WHEN led = trump THEN trumping
        WHEN never_undertrump THEN or_else(in_suit, or_else(trumping & ~lower, or_else(hand & ~lower, hand)))
        ELSE or_else(in_suit, trumping) END) > 1 AS free_choice,
    card_costs[4 * t + place] AS cost
FROM obliged LEFT JOIN (SELECT deal_id, card_costs FROM review_rows) USING (deal_id);
