"""Input scripts that navigate between the arcade's menu and its games."""

from simulator import GAMES

ARCADE_GAMES = [game for game in GAMES if game not in ("arcade", "swarm", "testcard")][:12]
HOLD_FRAMES = 60


def get_slot(game):
    return ARCADE_GAMES.index(game) + 1


def enter_game(game, selected=ARCADE_GAMES[0]):
    """From the menu, with its cursor on `selected`, to the black frame before a step of `game`."""
    move_count = (get_slot(game) - get_slot(selected)) % len(ARCADE_GAMES)
    return "1\n" + "1 right=1\n1 right=0\n" * move_count + "1 a=1\n1 a=0\n"


def leave_game():
    """From a game to the menu's first frame."""
    return f"{HOLD_FRAMES} restart=1\n1 restart=0\n"


def count_frames(script):
    counts = (line.split("#")[0].split()[:1] for line in script.splitlines())
    return sum(int(count[0]) for count in counts if count)
