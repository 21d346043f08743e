"""Positions, orders and results in the words of a record."""

import re

from fieldpost.allied import replay

CAPITALS = {"Red": "JAP", "Blue": "AUS", "Green": "CAR"}


def record(position, orders=""):
    """Red, Blue and Green, on their islands unless they name a capital. `|` parts lines."""
    lines = [line.strip() for line in position.split("|")]
    zero = "round 0" in position
    for name, capital in CAPITALS.items():
        if not zero and not any(line.startswith(f"{name}: capital") for line in lines):
            lines.append(f"{name}: capital {capital}")
    return "\n".join(["Edition: allied", *lines, "Orders:", *orders.split("|")])


def play(position, orders=""):
    return replay(record(position, orders)).position


def misses(position, result):
    """The parts of a result that do not hold, each with what was found."""
    found = []
    for line in filter(str.strip, re.split(r"[|\n]", result)):
        name, items = line.strip().split(": ")
        items = [item for item in items.split("; ") if item != "nothing"]
        places = [item for item in items if re.match(r"[A-Z]{3} \(", item)]
        if name == "Board":
            facts = _board_facts(position)
        else:
            facts = _player_facts(position["players"][name]) if name != "Neutral" else set()
            if (actual := _fields(position, name)) != dict(map(_listed, places)):
                found.append((line, actual))
        found += [(item, facts) for item in items if item not in places and item not in facts]
    return found


def _board_facts(position):
    end = f"winner {position['winner']}" if position["over"] else "game goes on"
    return {end, f"level {position['level']}", f"reckonings {position['reckonings']}"}


def _player_facts(player):
    return {
        *(f"{name} {player[name]}" for name in ("stock", "points", "spent", "budget", "capital")),
        f"next budget {player['next_budget']}",
        f"hand {', '.join(player['hand']) or 'empty'}",
        f"facing {', '.join(laid['card'] for laid in player['facing']) or 'nothing'}",
        "marked" if player["marked"] else "not marked",
        "eliminated" if player["eliminated"] else "playing",
    }


def _fields(position, name):
    fields = {}
    for code, space in position["spaces"].items():
        pieces = {"A": space["armies"], "F": space["fleets"]}
        pieces |= {"Farmer": space["farmers"], "Worker": space["workers"]}
        pieces |= {building.title(): count for building, count in space["buildings"].items()}
        pieces = {piece: count for piece, count in pieces.items() if count}
        if (space["owner"] or "Neutral") == name and (
            pieces or (name != "Neutral" and code != CAPITALS[name])
        ):
            fields[code] = pieces
    return fields


def _listed(place):
    return place[:3], {piece: int(count) for count, piece in re.findall(r"(\d+) (\w+)", place)}
