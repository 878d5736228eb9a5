"""The rules said again, slowly and in plain words, to hold the compiled ones against.

Cards are texts such as "TH", a trick is a list in playing order, and `rules` is a `Rules`.
"""

NATURAL = "23456789TJQKA"
TRUMP_ORDER = {"klaverjassen": "78QKTA9J", "kruisjassen": "78TQKA9J", "tarneeb": NATURAL}
PLAIN_ORDER = {"klaverjassen": "789JQKTA", "kruisjassen": "789TJQKA", "tarneeb": NATURAL}
WORTH = {
    "klaverjassen": {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2},
    "kruisjassen": {"A": 11, "T": 10, "K": 3, "Q": 2, "J": 1},
}
LAST_TRICK = {"klaverjassen": 10, "kruisjassen": 5, "tarneeb": 0}


def power(rules, trump, led, card):
    rank, suit = card
    if suit == trump:
        return 100 + TRUMP_ORDER[rules.game].index(rank)
    return PLAIN_ORDER[rules.game].index(rank) if suit == led else -1


def winning_index(rules, trump, trick):
    return max(range(len(trick)), key=lambda index: power(rules, trump, trick[0][1], trick[index]))


def card_points(rules, trump, card):
    if rules.game == "tarneeb":
        return 0
    return {"J" + trump: 20, "9" + trump: 14}.get(card, WORTH[rules.game].get(card[0], 0))


def legal(rules, trump, trick, hand):
    if not trick:
        return list(hand)
    following = [card for card in hand if card[1] == trick[0][1]]
    trumps = [card for card in hand if card[1] == trump]
    if rules.game == "tarneeb":
        return following or (trumps if rules.options["must_trump"] else []) or list(hand)
    if rules.game == "kruisjassen":
        return [card for card in hand if not following or card in following + trumps]

    options = rules.options
    partner_wins = winning_index(rules, trump, trick) == len(trick) - 2
    higher = [card for card in trumps if winning_index(rules, trump, [*trick, card]) == len(trick)]
    must_beat = {"must": True, "opponents": not partner_wins, "free": False}[options["overtrump"]]
    trumping = (higher if must_beat else []) or trumps or list(hand)
    if trick[0][1] == trump:
        return trumping
    if following:
        return following
    allowed = list(hand) if options["partner_exempt"] and partner_wins else trumping
    if options["undertrump"] == "never":
        others = [card for card in hand if card not in trumps or card in higher]
        return [card for card in allowed if card in others] or others or list(hand)
    return allowed


def roem(rules, trump, trick):
    if rules.game != "klaverjassen":
        return 0
    ranks = {card[0] for card in trick}
    if len(ranks) == 1:
        classic = {"A": 100, "K": 100, "Q": 100, "J": 200}
        tables = {"classic": classic, "with_tens": classic | {"T": 100}, "any": dict.fromkeys(NATURAL, 100)}
        return tables[rules.options["four_of_a_kind"]].get(ranks.pop(), 0)
    longest = 0
    for suit in "CDHS":
        held = "".join("x" if rank + suit in trick else " " for rank in NATURAL)
        longest = max([longest, *map(len, held.split())])
    return {3: 20, 4: 50}.get(longest, 0) + (20 if {"K" + trump, "Q" + trump} <= set(trick) else 0)


def score(rules, bid, tricks, points, roems):
    """(made, makers' score, defenders' score) from pairs that put the makers first."""
    if rules.game == "kruisjassen":
        mine, theirs = (2 if t == 8 else 1 if p >= 100 else 0 for t, p in zip(tricks, points, strict=True))
        return points[0] >= 100, mine, theirs
    if rules.game == "tarneeb":
        taken, standard = tricks[0], rules.options["scoring"] == "standard"
        bonus = rules.options["kaboot_bonus"]
        if taken >= bid:
            return True, (26 if bid == 13 else 16) if taken == 13 and bonus else taken, 0
        if bid == 13 and bonus:
            return False, -16, 2 * tricks[1] if standard else 16
        return (False, -bid, tricks[1]) if standard else (False, taken - bid, bid - taken)
    mine, theirs = points[0] + roems[0], points[1] + roems[1]
    if tricks[0] >= bid if rules.options["trump_source"] == "auction" else mine > theirs:
        return True, mine + 100 * (tricks[0] == 8), theirs
    tegenpit = 100 * (tricks[1] == 8 and rules.options["counter_pit"])
    return False, 0, 162 + sum(roems) + tegenpit + rules.options["nat_bonus"]


def revoke_score(rules, roems):
    """What the other team scores after a revoke, from the roem so far: its own, and the offenders'."""
    if rules.options["revoke"] == "redeal":
        return 0
    roem = roems[0] if rules.options["revoke_roem"] == "own" else sum(roems)
    return 162 + roem + rules.options["revoke_bonus"]


def usual_opener(rules, dealer):
    """Who calls first, unless the last winners do."""
    return dealer if rules.options.get("opener") == "dealer" else (dealer + 1) % 4


def play_through(rules, hands, trump, leader, plays):
    """Tricks, points and roem by team, and the legal cards at each play."""
    hands, trick, choices = [list(hand) for hand in hands], [], []
    tricks, points, roems = [0, 0], [0, 0], [0, 0]
    for card in plays:
        hand = hands[(leader + len(trick)) % 4]
        choices.append(legal(rules, trump, trick, hand))
        hand.remove(card)
        trick.append(card)
        if len(trick) == 4:
            leader = (leader + winning_index(rules, trump, trick)) % 4
            tricks[leader % 2] += 1
            points[leader % 2] += sum(card_points(rules, trump, each) for each in trick)
            points[leader % 2] += 0 if hand else LAST_TRICK[rules.game]
            roems[leader % 2] += roem(rules, trump, trick)
            trick = []
    return tricks, points, roems, choices


def contract(rules, dealer, opener, offered, calls):
    """(maker, trump, bid, forced) that `calls` lead to, asserting that they are legal and complete."""
    if rules.game == "kruisjassen":
        assert not calls
        return dealer, None, None, True
    if rules.game == "tarneeb":
        return _tarneeb_contract(rules, dealer, opener, calls)
    options = rules.options
    spoken = [(index, call) for index, call in enumerate(calls) if call != "pass"]
    index, call = spoken[-1]
    maker, first = (usual_opener(rules, dealer) + index) % 4, spoken[0][0]
    assert first <= 4
    if options["trump_source"] == "auction":
        bids = [(int(text[0]), "CDHS".index(text[1])) for _, text in spoken]
        assert bids == sorted(set(bids)) and bids[0][0] >= options["min_bid"] and bids[-1][0] <= 8
        assert len(calls) == index + 4 and "pass pass pass" not in " ".join(calls[first:index])
        return maker, call[1], int(call[0]), index == first == 4
    assert len(calls) == index + 1 == first + 1 and (options["may_pass"] or index == 0)
    assert (call == "play") == (options["trump_source"] != "chosen" and index < 4)
    assert options["after_passes"] == "choose" or call != offered
    return maker, offered if call == "play" else call, None, index == 4 or not options["may_pass"]


def _tarneeb_contract(rules, dealer, opener, calls):
    waiting, maker, bid, forced = [(opener + step) % 4 for step in range(4)], None, 6, False
    dealer_bids = rules.options["all_pass"] == "dealer_bids"
    for call in calls:
        assert bid < 13 and waiting != [maker]
        seat = waiting.pop(0) if waiting else dealer
        must = dealer_bids and maker is None and seat == dealer and not waiting
        if call == "pass":
            assert not must
        else:
            assert bid < int(call) <= 13
            maker, bid, forced = seat, int(call), must
            waiting.append(seat)
    if maker is None:
        assert len(calls) == 4 and not dealer_bids
        return None, None, None, None
    assert bid == 13 or waiting == [maker]
    return maker, None, bid, forced
