-- hands is public: add to it, never take away.

CREATE OR REPLACE MACRO suit_holding(hand, suit) AS (hand >> (16 * suit::INTEGER)) & 8191;
CREATE OR REPLACE MACRO rank_count(hand, rank) AS bit_count((hand >> rank) & 281479271743489)::INTEGER;

-- One row for each seat of each deal whose cards are known.
CREATE OR REPLACE VIEW hands AS
WITH dealt AS (
    SELECT deal_id, seat, game, trump, maker, maker_team,
        CASE seat WHEN 0 THEN hands_0 WHEN 1 THEN hands_1 WHEN 2 THEN hands_2 ELSE hands_3 END AS hand,
        suit_holding(hand, trump) AS trumps
    FROM deal_rows JOIN cohorts USING (cohort_id), (VALUES (0), (1), (2), (3)) AS places(seat)
)
SELECT deal_id, seat,
    CASE WHEN seat = maker THEN 'maker' WHEN seat % 2 <> maker_team THEN 'defender' WHEN seat <> maker THEN 'partner' END
        AS role,
    array_to_string(
        list_transform(list_filter(range(60, -1, -1), lambda card: (hand >> card) & 1 = 1), lambda card: card_text(card)), ' '
    ) AS cards,
    bit_count(suit_holding(hand, 3))::INTEGER AS spades, bit_count(suit_holding(hand, 2))::INTEGER AS hearts,
    bit_count(suit_holding(hand, 1))::INTEGER AS diamonds, bit_count(suit_holding(hand, 0))::INTEGER AS clubs,
    rank_count(hand, 12) AS aces, rank_count(hand, 11) AS kings, rank_count(hand, 10) AS queens,
    rank_count(hand, 9) AS jacks, rank_count(hand, 8) AS tens,
    bit_count(trumps)::INTEGER AS trump_length,
    CASE WHEN game = 'tarneeb'
        THEN repeat('A', (trumps >> 12) & 1) || repeat('K', (trumps >> 11) & 1) || repeat('Q', (trumps >> 10) & 1)
        ELSE repeat('J', (trumps >> 9) & 1) || repeat('9', (trumps >> 7) & 1) END AS trump_honours,
    (aces - ((trumps >> 12) & 1))::INTEGER AS side_aces
FROM dealt WHERE hand <> 0;
