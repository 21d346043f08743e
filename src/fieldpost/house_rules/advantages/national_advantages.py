from collections.abc import Iterator

from fieldpost.house_rules import DECLARE, Game, HouseRule, Memory, turn
from fieldpost.house_rules.advantages import GROUP
from fieldpost.house_rules.places import MAJOR_POWERS
from fieldpost.referee import limits
from fieldpost.referee.house.choosing import known_rules
from fieldpost.referee.house.rule import Setting
from fieldpost.referee.house.wording import Values
from fieldpost.referee.notation.names import items_by_power, no_such
from fieldpost.refusal import Refusal

DRAW = Setting(
    "Advantage draw",
    "([0-9]|1[0-2]) (chosen|rolled)",
    "2 rolled",
    "How many advantages each major power gains, one a turn, and whether it chooses or rolls.",
    default="1 chosen",
    choices=tuple(f"{count} {way}" for way in ("chosen", "rolled") for count in range(1, 13)),
)
RULE = HouseRule(
    "national-advantages",
    "National advantages",
    GROUP,
    "Each major power gains advantages, one at the start of each turn. By itself this offers all "
    "twelve; with some of them named, only those.",
    """
    A power gains one while it has fewer than the `Advantage draw:` allows. To choose, it declares
    one; with no line it gains none in that turn. To roll, it throws two dice: the second gives the
    number, and 6 is added if the first shows 4 or more. One that it has, or that is off, is rolled
    again. Several powers may have the same. A head gives those already held as
    `Advantages: Germany na-blitzkrieg, UK na-dug-in`.
    """,
    settings=(DRAW,),
)
CHOSEN = Memory("national-advantages", bool, False, for_a_turn=True)


def _on_offer(game: Game, way: str) -> list[str]:
    count, drawn = DRAW.of(game.rules).split()
    held = game.state.perks.get(game.mover, ())
    if drawn != way or game.mover not in MAJOR_POWERS or len(held) >= int(count):
        return []
    return [name for name in game.rules.perks if name not in held]


@RULE.order(DECLARE, "advantage {advantage:word}", label="Choose an advantage")
def choose(game: Game, advantage: str) -> None:
    name = _named(game, advantage)
    if CHOSEN.of(game):
        raise RULE.refusal("A power gains one advantage in a turn.")
    if name not in (offered := _on_offer(game, "chosen")):
        choices = f"It may choose {', '.join(offered)}." if offered else "It has none to choose."
        raise RULE.refusal(
            f"The draw is `{DRAW.of(game.rules)}`, and {game.mover} cannot take {name}. {choices}"
        )
    CHOSEN.set(game, True)
    game.announce(f"{game.mover} chooses the advantage {name}.")
    game.grant(game.mover, name)


@choose.offered
def _choices(game: Game) -> Iterator[Values]:
    return ({"advantage": name} for name in _on_offer(game, "chosen"))


@RULE.at(turn.turn_begins)
def roll(game: Game) -> None:
    wanted = {game.rules.perks[name].number: name for name in _on_offer(game, "rolled")}
    faces: list[int] = []
    while wanted:
        if len(faces) > limits.BLOODLESS_ROUNDS * 4:
            raise Refusal("dice-endless", "With these dice an advantage is rolled again for ever.")
        faces += (pair := game.roll("attacker", 2))
        if name := wanted.get(pair[1] + 6 * (pair[0] > 3)):
            shown = " ".join(map(str, faces))
            game.announce(f"{game.mover} rolls {shown}, and gains the advantage {name}.")
            game.grant(game.mover, name)
            return


@RULE.head("Advantages")
def read_held(game: Game, text: str) -> None:
    for power, words in items_by_power(game.rules, text, "Advantages: UK na-dug-in"):
        if power not in MAJOR_POWERS:
            raise RULE.refusal(f"{power} is no major power, and has no advantages.")
        if not game.holds(power, name := _named(game, words)):
            game.grant(power, name)


def _named(game: Game, text: str) -> str:
    name = "na-" + "-".join(text.lower().rstrip(".").split()).removeprefix("na-")
    if name in game.rules.perks:
        return name
    if name in known_rules():
        raise RULE.refusal(f"`{name}` is off. This game has {', '.join(game.rules.perks)}.")
    raise no_such("option", name, list(game.rules.perks))
