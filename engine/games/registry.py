"""Every game that Trickbook knows."""

from trickbook.engine.games.game import Game
from trickbook.engine.games.klaverjas.game import KLAVERJASSEN
from trickbook.engine.games.kruisjas.game import KRUISJASSEN
from trickbook.engine.games.tarneeb.game import TARNEEB

GAMES: dict[str, Game] = {game.name: game for game in (KLAVERJASSEN, KRUISJASSEN, TARNEEB)}
DEFAULT_GAME = KLAVERJASSEN
