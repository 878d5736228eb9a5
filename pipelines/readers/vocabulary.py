"""The words on score sheets, in English, Dutch and Arabic. They match whole, never nearly."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from trickbook.engine.core.cards import CARDS, CLUBS, DIAMONDS, HEARTS, SPADES, SUITS
from trickbook.engine.errors import UnreadableError
from trickbook.engine.language import tr
from trickbook.pipelines.readers.cells import plain, words

Meaning = TypeVar("Meaning")


@lru_cache(maxsize=4096)
def key(text: str) -> str:
    """A word or phrase as it is looked up: plain, without punctuation or the Arabic article."""
    return " ".join(word.removeprefix("ال") if len(word) > 3 else word for word in words(text))


def lexicon(entries: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {key(word): meaning for meaning, listed in entries.items() for word in listed.split(",")}


def word_set(listed: str) -> frozenset[str]:
    return frozenset(map(key, listed.split(",")))


_SUIT_WORDS = lexicon(
    {
        SPADES: "s, spades, spade, schoppen, schop, بستوني, سبيد, سبيت",
        HEARTS: "h, hearts, heart, harten, hart, كبة, كوبة, هارت, هاص",
        DIAMONDS: "d, r, diamonds, diamond, ruiten, ruit, ديناري, كارو, ديمن",
        CLUBS: "c, k, clubs, club, klaveren, klaver, klavers, سباتي, اسباتي, سنك, تريفل, شريا, كلفس",
    }
)
_SUIT_SYMBOLS = {symbol: index % 4 for index, symbol in enumerate("♣♦♥♠♧♢♡♤")} | {"❤": HEARTS}
_DUTCH_RANKS = {"B": "J", "V": "Q", "H": "K", "10": "T"}
_DUTCH_CARD = re.compile(r"([krhs♣♦♥♠]?)(10|[2-9TBVHA])([krhs♣♦♥♠]?)")

TEAMS = lexicon(
    {
        0: "a, us, we, wij, ons, onze, ours, our, ns, n s, nz, n z, north south, noord zuid,"
        "لنا, إلنا, نحن, احنا, فريقنا, أ",
        1: "b, them, they, zij, hun, hen, jullie, hullie, theirs, their, ew, e w, ow, o w, east west, oost west,"
        "لهم, هم, فريقهم, ب",
    }
)
COMPASS = lexicon(
    {
        0: "n, north, noord, شمال",
        1: "e, o, east, oost, شرق",
        2: "s, z, south, zuid, جنوب",
        3: "w, west, غرب",
    }
)
YES_OR_NO = lexicon(
    {
        True: "true, 1, yes, y, ja, j, waar, نعم",
        False: "false, 0, no, n, nee, onwaar, لا",
    }
)
ORDINALS = lexicon({"1": "أول", "2": "ثاني"})
PASSES = word_set(
    "pass, passed, all pass, all passed, redeal, pas, gepast, rondpas, باس, باص, الكل باس, الكل باص, تمرير"
)
TICKS, CROSSES = {"v", "✓", "✔", "✅", "√", "*"}, {"✗", "✘", "✖", "❌"}
WINNER_WORDS = word_set("winner, winners, won, winnaar, winnaars, gewonnen, فائز, فوز")
TOTAL_WORDS = word_set(
    "total, totals, subtotal, sum, final, totaal, totalen, tot, subtotaal, subtot, sub, eindtotaal, stand,"
    "tussenstand, eindstand, som, transport, مجموع, إجمالي, نتيجة"
)
STARTS_OF_NAMES = word_set("أبو, أم, فريق, ابن, بن, بنت, عبد")  # Abu Walid is one man
NAMES_WITH_WAW = word_set(
    "وسيم, وليد, وائل, وسام, وديع, وجدي, وجيه, وحيد, وضاح, وهيب, وهبي, وهبة, وفيق, واصف, وصفي, واثق, وافي, وحيدة,"
    "وفاء, وداد, وردة, ورد, وئام, ولاء, وصال, وعد, وجدان, وسن, وسيلة, وفيقة"
)
_NO_TRUMP = word_set("nt, sa, no trump, no trumps, notrump, sans, صن, صنز, بدون, بدون طرنيب")

# Headers. Some are known whole, and the others are put together from a kind of column and a side.
MAKERS, DEFENDERS = 2, 3  # sides, after teams 0 and 1
# Kinds that only the rest of the sheet can settle.
ROUND, SIDE, PLAYER, SOME_TEAM = "round", "side", "player", "some team"
WHOLE_HEADERS = lexicon(
    {
        "deal": "#, nr, no, n, num, number, nummer, deal, hand, spel, spelnr, spelnummer, spelletje,"
        "potje, gift, رقم, يد, توزيعة, دقة",
        ROUND: "round, rnd, game, ronde, جولة, دور",
        "match": "match, boom, boompje, partij, wedstrijd, table, tafel, session, مباراة, لعبة, صكة, طاولة",
        "date": "date, datum, day, dag, played on, speeldatum, speelavond, avond, timestamp, تاريخ, يوم",
        "maker": "maker, makers, maker team, bidder, bidders, declarer, caller, who, who bid,"
        "who went, bid by, called by, bidding team, player, gaat, wie, wie gaat, wie ging, wie speelt,"
        "speler, speelt, spelende partij, bieder, troefmaker, طالب, لاعب, صاحب الطلب,"
        "taker, bidding side, bid winner, spelend, spelend team, gaande partij, ging, gegaan,"
        "gespeeld door, اسم الطالب, من طلب",
        SOME_TEAM: "team, side, ploeg, فريق",
        "dealer": "dealer, deler, gever, موزع",
        "trump": "trump, trumps, trump suit, suit, tarneeb, tarnib, troef, troefkleur, kleur, طرنيب, حكم",
        "bid": "bid, contract, call, tricks bid, winning bid, bid amount, bod, geboden, طلب, طلبة",
        "tricks": "took, taken, won, got",
        "made": "made, succeeded, gehaald, gemaakt, نجح",
        "revoke": "revoke, revoked, verzaakt, verzaken, verzaking",
        "nat": "nat, failed",
        "pit": "pit, pits, pitten, mars, marsen",
        "doubled": "doubled, double, dubbel, kraak, gekraakt, kraken, contra, دبل",
        "remarks": "remarks, remark, notes, note, comment, comments, result, outcome, opmerking, opmerkingen, opm,"
        "notitie, bijzonderheden, resultaat, uitslag, ملاحظات, ملاحظة",
    }
)
HEADER_WORDS = lexicon(
    {
        "points": "points, point, pts, punten, pnt, ptn, kaartpunten, نقاط",
        "roem": "roem, roempunten, stuk, meld, melds, bonus, روم",
        "tricks": "tricks, trick, slagen, لمات, أكلات, لطوش",
        "score": "score, scores, نتيجة",
        "total": "total, totals, totaal, stand, tussenstand, subtotaal, cumulative, running, مجموع",
        "bid": "bid, bod, طلب",
        "nat": "nat",
        "pit": "pit, pits, pitten, mars, marsen",
        PLAYER: "player, speler, seat, stoel, لاعب",
        "team": "players, spelers, names, namen, name, naam",
    }
)
SIDES = TEAMS | lexicon(
    {
        MAKERS: "maker, makers, bidder, bidders, طالب",
        DEFENDERS: "defenders, opponents, tegenpartij, tegen, خصم",
    }
)
TEAM_WORDS = word_set("team, ploeg, paar, pair, koppel, فريق")
HEADER_FILLERS = word_set(
    "of, the, for, by, s, van, voor, card, taken, won, made,"
    "gehaald, aantal, عدد, nr, no, number, nummer, id, رقم, #"
)

# Sheets of results. A header is put together from these words, a side and a number.
RESULT_WORDS = lexicon(
    {
        "name": "name, names, player, players, member, firstname, surname, naam, namen, speler, spelers, deelnemer,"
        "deelnemers, lid, kaarter, voornaam, roepnaam, voorletters, tussenvoegsel, tussenv, tv, voorvoegsel, familienaam,"
        " achternaam, first, last, north, east, south, west,"
        "noord, oost, zuid, اسم, أسماء, لاعب, لاعبون, لاعبين",
        "partner": "partner, maat, شريك",
        "team": "team, teams, pair, couple, ploeg, paar, koppel, duo, فريق",
        "points": "points, point, pts, score, scores, result, punten, punt, pnt, ptn, pt, pnt, uitslag, resultaat,"
        "avondscore, dagscore, vanavond, vandaag, tonight, today, نقاط, نقطة, نتيجة",
        "total": "total, totals, sum, final, totaal, tot, som, eindstand, eindtotaal, eindscore, stand, avondtotaal,"
        "dagtotaal, puntentotaal, مجموع, إجمالي",
        "round": "round, rnd, r, game, match, ronde, rond, speelronde, boom, boompje, partij, wedstrijd, spel,"
        "جولة, دور, مباراة, لعبة, صكة",
        "evening": "evening, night, week, session, avond, av, speelavond, kaartavond, clubavond, speeldag, zitting,"
        "middag, أمسية, سهرة, ليلة, أسبوع",
        "date": "date, datum, speeldatum, تاريخ",
        "table": "table, tafel, tafelnr, tafelnummer, طاولة",
        "pits": "pit, pits, pitten, mars, marsen, doormars, doormarsen, kaboot, kaboots, كبوت, كبابيت",
        "roem": "roem, roempunten, روم",
        "place": "place, rank, ranking, position, pos, pl, plaats, plts, positie, rang, مركز, ترتيب",
        "average": "average, avg, mean, gem, gemiddeld, gemiddelde, متوسط, معدل",
        "count": "evenings, nights, played, games, matches, wins, losses, difference, avonden, gespeeld, keer,"
        "aanwezig, partijen, saldo, verschil, winst, verlies, أمسيات, مباريات, best, beste, worst, slechtste,"
        "highest, hoogste, lowest, laagste, أفضل, أعلى, أدنى",
        "winners": "winner, winners, winning, winnaar, winnaars, winnend, winnende, gewonnen, فائز, فائزون,"
        "فائزان, فائزين, رابح",
        "losers": "loser, losers, losing, lost, verliezer, verliezers, verliezend, verliezende, verloren, خاسر,"
        "خاسرون, خاسران, خاسرين",
        "draw": "draw, tie, gelijk, gelijkspel, remise, تعادل",
    }
)
RESULT_SIDES = TEAMS | lexicon(
    {
        0: "home, thuis, one",
        1: "away, uit, two, against, opponent, opponents, tegen, tegenstander, tegenstanders, خصم",
    }
)
RESULT_FILLERS = HEADER_FILLERS | word_set("e, de, ste, st, nd, rd, th, in, per, door")
RESULT_ORDINALS = ORDINALS | lexicon(
    {
        "1": "eerste, أولى",
        "2": "tweede, ثانية",
        "3": "derde, ثالث, ثالثة",
        "4": "vierde, رابع, رابعة",
        "5": "vijfde, خامس, خامسة",
        "6": "zesde, سادس, سادسة",
    }
)
STANDINGS = word_set("stand, tussenstand, totaalstand, klassement, competitiestand, standings, ترتيب")
EARLIER = word_set("vorige, vorig, oude, oud, transport, previous, prev, carried, سابق")
GUESTS = word_set("gast, gastspeler, invaller, invalster, guest, substitute, ضيف")
NAME_PARTICLES = word_set(
    "van, de, der, den, ten, ter, te, het, t, op, in, v, d, vd, v d, jr, sr, el, al, bin, en, and"
)
ABOUT_A_PLAYER = word_set(
    "woonplaats, dorp, adres, club, vereniging, email, e mail, telefoon, prijs, town, city, address, phone, prize,"
    "lidnr, lidnummer, lid sinds, inleg, contributie, betaald, loten, prijzengeld, fee, paid, مدينة, نادي, جائزة"
)
PLAYED = word_set("played, gespeeld, speeldatum")
# In a title, these show that its date is not the day that was played on.
PRINTED = word_set(
    "export, exported, generated, created, printed, updated, downloaded, geëxporteerd, gemaakt, aangemaakt,"
    "afgedrukt, bijgewerkt, versie, version, تصدير, طباعة, تحديث"
)
EVENING_COUNTS = word_set("evenings, nights, avonden, aantal avonden, gespeelde avonden, أمسيات, عدد أمسيات")
ABSENT = word_set(
    "afw, afwezig, afgemeld, afg, ziek, vakantie, vrij, stil, stilzit, stilzitter, stilzitten, nvt, n v t, x, a,"
    "abs, absent, away, ill, sick, bye, sat out, dnp, n a, غائب, غائبة, غياب, غ, راحة,"
    "z, verhinderd, excused, معتذر"
)
PRIZES = word_set(
    "poedel, poedelprijs, troostprijs, prijs, plaats, winnaar, winnares, laatste, eerste, tweede, derde,"
    "winner, prize, booby, place, فائز, مركز"
)

# Marks beside a deal.
NAT, PIT, TEGENPIT, REVOKE, MADE = "nat", "pit", "tegenpit", "revoke", "made"
DOUBLED, OVERRULED = "doubled", "overruled"  # which change the score, the second in a way that no rules know
REDOUBLINGS = lexicon(
    {
        4: "rekraak, gerekraakt, herkraak, geherkraakt, recontra, redouble, redoubled, teruggekraakt",
        8: "superkraak",
    }
)
_DOUBLINGS = (
    "kraak, kraken, kraakt, kraakte, kraakten, gekraakt, rekraak, gerekraakt, herkraak, geherkraakt, superkraak,"
    "teruggekraakt,"
    "contra, recontra, doubled, redoubled, gedubbeld, verdubbeld, دبل, دوبل, مدبل, مضاعف"
)
_PENALTIES = "strafpunten, strafpunt, penalty, ongeldig, vervallen, cancelled, canceled, ملغاة, ملغى, عقوبة"
MARKS = lexicon(
    {
        NAT: "n, nat, natje, wet, failed, down, فشل, خسر",
        PIT: "p, pit, m, mars, doormars, kaboot, كبوت",
        TEGENPIT: "tp, tegenpit, tegenmars, counterpit",
        REVOKE: "v, verzaakt, verzaken, verzaking, revoke, revoked",
        MADE: "made, gehaald, نجح",
        DOUBLED: f"{_DOUBLINGS}, double, redouble, dubbel",
        OVERRULED: f"{_PENALTIES}, straf, boete, aftrek, void",
    }
)
NOT_APPLICABLE = re.compile(r"(?i)\bn(?:/a|\.[ab]|\.?v\.?t)\b\.?")  # with N.B., which is no nat either
MARK_PHRASES = {
    re.compile(r"\b(?:tegen pit|counter pit|t p)\b"): "tegenpit",
    re.compile(r"\b(?:x [248]|telt dubbel|counts double)\b"): "doubled",
    re.compile(r"\b[248] x\b"): "double",  # which in a sentence may only mean "twice"
    re.compile(r"\b(?:telt niet|does not count)\b"): "cancelled",
}
REMARK_FILLERS = word_set(
    "gegaan, ging, gingen, gaat, gespeeld, is, zijn, door, voor, en, and, by, for, went, team"
)
UNMISTAKABLE_MARKS = word_set(
    f"nat, pit, tegenpit, tegenmars, doormars, counterpit, verzaakt, revoked, kaboot, كبوت, {_DOUBLINGS}, {_PENALTIES}"
)
DENIALS_AFTER = word_set("niet, not, gemist, mislukt, voorkomen, missed, avoided")
DENIALS_BEFORE = DENIALS_AFTER | word_set(
    "geen, bijna, haast, nooit, zonder, no, almost, nearly, never, without, لا, ما, ليس, بدون, تقريبا"
)
TALLIES = {"i": 20, "|": 20, "l": 20, "v": 50}


@lru_cache(maxsize=256)
def read_suit(text: str) -> int:
    found = {_SUIT_SYMBOLS[symbol] for symbol in text if symbol in _SUIT_SYMBOLS}
    if key(text):
        found.add(_SUIT_WORDS.get(key(text), -1))
    if len(found) != 1 or -1 in found:
        raise UnreadableError(
            tr("“{text}” is not a suit. Write its name, its symbol, or C, D, H or S.", text=text[:40])
        )
    return found.pop()


def dutch_card(text: str) -> int | None:
    """Ranks are capitals and suits are not, so `Hh` is the king of hearts and `kB` the jack of clubs."""
    found = _DUTCH_CARD.fullmatch(text)
    if not found or len(found[1] + found[3]) != 1:
        return None
    return CARDS[_DUTCH_RANKS.get(found[2], found[2]) + SUITS[read_suit(plain(found[1] + found[3]))]]


def says_no_trump(text: str) -> bool:
    return key(re.sub(r"\d", "", text)) in _NO_TRUMP
