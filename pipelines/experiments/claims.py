"""The ready experiments: rules of thumb that players pass on, each with the situation in which they mean it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from trickbook.engine.errors import UsageError
from trickbook.engine.games.rules import PRESETS, Rules, game_of
from trickbook.engine.language import later, tr, whole_number
from trickbook.pipelines.experiments.design import USUAL_SITUATIONS, Experiment, read_experiment
from trickbook.pipelines.wording import not_among


class Point(NamedTuple):
    """What must be true for a claim to hold: one choice beats another, in a group of the split or in all."""

    better: str
    worse: str
    group: str = ""
    than: str = ""  # another group. The point is then that it gains more in `group` than there


@dataclass(frozen=True)
class Claim:
    name: str
    title: str
    rules: str
    when: str
    choices: str
    by: str
    holds_if: tuple[Point, ...] = ()  # by default, if the first choice beats the second
    score: str = ""
    situations: int = 4000
    is_current: bool = True  # if not, a better question has replaced it, and only saved guides still name it

    @property
    def points(self) -> tuple[Point, ...]:
        return self.holds_if or _each(*self.choices.split())

    @property
    def game(self) -> str:
        return Rules.of(self.rules).game

    @property
    def options(self) -> dict[str, str]:
        """The words that say which experiment it is."""
        return {"when": self.when, "try": self.choices, "by": self.by, "score": self.score}


def _each(better: str, worse: str, *groups: str) -> tuple[Point, ...]:
    return tuple(Point(better, worse, group) for group in groups or [""])


# "Play or pass" is said of a suit that is turned up. Forehand names any suit after four passes, and so is left out
# of those claims; the one about forehand is for tables at which a pass may bring a forced game in a second suit.
_DRAWN = "rotterdam trump_source=drawn"
_DRAWN_TWICE = f"{_DRAWN} after_passes=draw"
# What a hand is worth is said at tables where a failed bid costs the whole bid.
_BIDDING = "tarneeb-standard"
_LIGHT_HAND = "holds=trump-jack holds!=trump-nine trumps=2"

_CLAIMS = (
    Claim(
        "play-with-the-jack",
        later("Play with jack and nine, or jack and two small"),
        _DRAWN,
        "decision=call seat!=forehand holds=jack-and-nine,jack-and-two trumps<=3",
        "play pass",
        "holds=jack-and-nine,jack-and-two",
        _each("play", "pass", "jack-and-nine", "jack-and-two"),
    ),
    Claim(
        "never-without-the-jack",
        later("Never play without the jack"),
        _DRAWN,
        "decision=call seat!=forehand holds!=trump-jack trumps>=3 trumps<=5",
        "play pass",
        "trumps",
        _each("pass", "play", "3", "4", "5"),
        situations=8000,
    ),
    Claim(
        "forehand-plays-lighter",
        later("Forehand may play a lighter hand"),
        _DRAWN_TWICE,
        f"decision=call {_LIGHT_HAND}",
        "play pass",
        "seat",
        tuple(Point("play", "pass", "forehand", seat) for seat in ("second", "third", "dealer")),
        situations=8000,
    ),
    Claim(
        "jack-before-length",
        later("A short suit with the jack beats a long one without"),
        "utrecht",
        "decision=trump longest_suit>=4 suit_with_jack>=2 suit_with_jack<=3",
        "suit-with-jack longest-suit",
        "suit_with_jack",
        _each("suit-with-jack", "longest-suit", "2", "3"),
        situations=12_000,
    ),
    Claim(
        "lead-the-jack",
        later("As the maker, lead the jack"),
        _DRAWN_TWICE,
        "decision=lead trick=1 role=maker holds=trump-jack trumps>=2 trumps<=4",
        "highest-trump any-side-card",
        "trumps",
        _each("highest-trump", "any-side-card", "2", "3", "4"),
        situations=20_000,
    ),
    Claim(
        "trumps-before-aces",
        later("Draw trumps before cashing aces"),
        "rotterdam",
        "decision=lead trick=1 role=maker holds=trump-jack trumps>=3 trumps<=5",
        "highest-trump side-ace",
        "trumps",
    ),
    Claim(
        "trump-to-partner",
        later("Lead trump to your partner's contract, never in defence"),
        _DRAWN,
        "decision=lead trick=1 role=partner,defender",
        "any-trump any-side-card",
        "role",
        (Point("any-trump", "any-side-card", "partner"), Point("any-side-card", "any-trump", "defender")),
    ),
    Claim(
        "not-away-from-an-ace",
        later("Do not lead away from an ace"),
        _DRAWN,
        "decision=lead trick=1",
        "side-ace low-without-ace low-from-ace",
        "role",
        (Point("side-ace", "low-from-ace"), Point("low-without-ace", "low-from-ace")),
    ),
    Claim(
        "throw-partner-a-ten",
        later("Throw a ten on your partner's trick"),
        "rotterdam",
        "winning=partner winning_card=master,ruff can_win=no place>=3 choices=differ",
        "side-ten lowest",
        "decision",
        _each("side-ten", "lowest", "follow", "discard"),
        situations=12_000,
    ),
    Claim(
        "pay-to-leave-no-roem",
        later("Give up points rather than leave roem open"),
        "rotterdam",
        "decision=follow winning=opponent winning_card=master,ruff can_win=no roem_cost>=1",
        "no-roem lowest",
        "roem_cost<=4",
        _each("no-roem", "lowest", "yes", "no"),
        situations=10_000,
    ),
    Claim(
        "hunt-the-pit",
        later("While a pit is on, keep leading your winners"),
        "rotterdam",
        "decision=lead role=maker,partner trick>=4 trick<=6 pit=ours choices=differ",
        "side-master lowest",
        "trick",
        situations=8000,
    ),
    Claim(
        "kraak-with-jack-and-nine",
        later("Kraak when you hold the jack and the nine"),
        f"{_DRAWN_TWICE} kraken=points",
        "decision=call holds=jack-and-nine",
        "double pass",
        "forced",
        _each("double", "pass", "yes", "no"),
    ),
    Claim(
        "lighter-behind-than-level",
        later("Play lighter when behind in the last deals"),
        _DRAWN_TWICE,
        "decision=call seat=second,dealer holds=jack-and-two",  # a toss-up in a level match
        "play pass",
        "ahead",
        (Point("play", "pass", "-150", "0"),),
        score="1050,1200,14/1125,1125,14",
        situations=6000,
    ),
    Claim(
        "lighter-when-behind",
        later("Play lighter when behind in the last deals"),
        _DRAWN,
        f"decision=call seat!=forehand {_LIGHT_HAND} side_aces<=1",
        "play pass",
        "side_aces",
        score="1250,1400,15",
        is_current=False,
    ),
    Claim(
        "open-seven-with-five",
        later("With five trumps, open with 7"),
        _BIDDING,
        "decision=call bid=0 trumps=5",
        "bid-7 bid-8 pass",
        "",
        (Point("bid-7", "pass"), Point("bid-7", "bid-8")),
        situations=16_000,
    ),
    Claim(
        "open-eight-with-six",
        later("With six trumps, open with 8"),
        _BIDDING,
        "decision=call bid=0 trumps=6",
        "bid-8 bid-7",
        "",
        situations=20_000,
    ),
    Claim(
        "five-trumps-bid-seven",
        later("Five trumps are worth 7, and six are worth 8"),
        _BIDDING,
        "decision=call bid=0 trumps>=5 trumps<=6",
        "bid-7 bid-8 pass",
        "trumps",
        (Point("bid-7", "pass", "5"), Point("bid-7", "bid-8", "5"), Point("bid-8", "bid-7", "6")),
        situations=8000,
        is_current=False,
    ),
    Claim(
        "length-beats-honours",
        later("Length beats honours in choosing trump"),
        "tarneeb",
        "decision=trump strongest_suit>=4 longest_suit<=7 choices=differ",
        "longest-suit strongest-suit",
        "longest_suit",
        situations=2000,
    ),
    Claim(
        "do-not-outbid-partner",
        later("Do not outbid your partner"),
        _BIDDING,
        "decision=call role=partner trumps<=7",
        "cheapest-bid pass",
        "trumps",
        _each("pass", "cheapest-bid", "4", "5", "6"),
    ),
    Claim(
        "draw-trumps-first",
        later("Draw trumps first"),
        "tarneeb",
        "decision=lead trick=1 role=maker trumps<=7",
        "any-trump side-ace",
        "trumps",
        situations=8000,
        is_current=False,
    ),
    Claim(
        "singleton-in-defence",
        later("Lead a singleton in defence"),
        "tarneeb",
        "decision=lead role=defender trick<=4 trumps>=1 trumps<=4 choices=differ",
        "singleton low-from-longest",
        "trumps",
    ),
    Claim(
        "low-second-high-third",
        later("Second hand low, third hand high"),
        "tarneeb",
        "decision=follow led=side place>=2 place<=3 winning_card=beatable can_win=yes choices=differ",
        "highest lowest",
        "place",
        (Point("lowest", "highest", "2"), Point("highest", "lowest", "3")),
        situations=24_000,
    ),
    Claim(
        "finesse-the-queen",
        later("With ace and queen in third hand, finesse"),
        "tarneeb",
        "decision=follow led=side place=3 trick<=8 suit_holds=ace-queen",
        "finesse highest",
        "suit_length",
    ),
    Claim(
        "sacrifice-at-match-point",
        later("Sacrifice when the opponents are about to win"),
        "tarneeb",
        "decision=call role=defender bid<=9 strength<=11",
        "cheapest-bid pass",
        "bid",
        score="18,25",
    ),
)
# Saved guides name a claim, so a name keeps its question and its size. Each of these was too small to find its exceptions.
_FIRST_NAMES = {
    "jack-before-length": ("short-suit-with-the-jack", 4000),
    "throw-partner-a-ten": ("ten-on-partners-trick", 4000),
    "pay-to-leave-no-roem": ("points-before-roem", 4000),
    "low-second-high-third": ("second-low-third-high", 8000),
}
CLAIMS = {claim.name: claim for claim in _CLAIMS}
CLAIMS |= {
    old: replace(CLAIMS[new], name=old, situations=situations, is_current=False)
    for new, (old, situations) in _FIRST_NAMES.items()
}


def find_claim(name: str) -> Claim:
    if name not in CLAIMS:
        raise not_among(
            later("There is no ready experiment called “{name}”. Choose from: {choices}."), name, CLAIMS
        )
    return CLAIMS[name]


def asked_for(rules: Rules, options: Mapping[str, str]) -> tuple[Experiment, Claim | None]:
    """The option `name` stands for a ready experiment's words. With any of those changed, it is no longer that claim."""
    given = {key: value for key, value in options.items() if value.strip()}
    if "name" not in given:
        return read_experiment(rules, given), None
    claim = find_claim(given["name"])
    if claim.game != rules.game:
        message = later("The experiment {name} is about {game}. Choose rules of that game.")
        raise UsageError(tr(message, name=claim.name, game=tr(game_of(claim.game).title)))
    experiment = read_experiment(rules, claim.options | {"situations": str(size_asked(given)[1])} | given)
    return experiment, claim if given.keys().isdisjoint(claim.options) else None


def size_asked(options: Mapping[str, str]) -> tuple[str, int]:
    """The judge and the number of situations. What cannot be read counts as left out."""
    judge = "solver" if options.get("judge", "").strip().lower() == "solver" else "play"
    claim = CLAIMS.get(options.get("name", ""))
    usual = claim.situations if claim and judge == "play" else USUAL_SITUATIONS[judge]
    return judge, whole_number(options.get("situations", "").strip()) or usual


def usual_rules(name: str) -> str:
    """For an experiment that names none."""
    return find_claim(name).rules if name else next(iter(PRESETS))
