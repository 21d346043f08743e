"""What must hold in any game, checked as a random player plays one."""

from collections import Counter
from random import Random
from typing import Any

from fieldpost.referee import replay
from fieldpost.referee.annexes import holder_of
from fieldpost.referee.game import Game
from fieldpost.referee.live.stored import load
from fieldpost.referee.past.retracing import retrace
from fieldpost.referee.rules import Rules
from fieldpost.referee.summary import summary
from tools.random_player import RandomGame

MOST_STEPS_IN_A_ROUND = 3_000

Events = list[dict[str, Any]]


def units_on(game: Game) -> Counter[str]:
    return Counter(unit.kind for units in game.state.units.values() for unit in units)


def check_accounts(start: Game, game: Game, events: Events) -> None:
    """Every unit and IPC that came or went has an event that says so."""
    units, cash = units_on(start), Counter(start.state.cash)
    for event in events:
        match event:
            case {"event": "Placed", "army": army}:
                units.update(army)
            case {"event": "Refitted", "before": before, "after": after}:
                units.subtract(before)
                units.update(after)
            case {"event": "Lost", "forces": forces}:
                for army in forces.values():
                    units.subtract(army)
            case {"event": "Kept" | "Paid", "power": power, "cash": amount}:
                cash[power] += amount
            case {"event": "Collected", "power": power, "income": amount}:
                cash[power] += amount
            case {"event": "Bought" | "Researched", "power": power, "cost": amount}:
                cash[power] -= amount
            case {"event": "Bombed", "victim": victim, "cash": amount}:
                cash[victim] -= amount
            case {"event": "Plundered", "power": power, "victim": victim, "cash": amount}:
                cash[power] += amount
                cash[victim] -= amount
    assert units == units_on(game)
    assert cash == Counter(game.state.cash)
    assert min(game.state.cash.values()) >= 0


def check_board_at_rest(game: Game) -> None:
    """Between turns, everything stands where it can stay."""
    for name, units in game.state.units.items():
        here = {unit.id: unit for unit in units}
        for unit in units:
            traits = game.type_of(unit)
            assert not unit.submerged
            if not game.board[name].sea:
                assert traits.domain != "sea"
                assert not unit.aboard
                if name in game.state.contested:
                    assert name not in game.state.owners
                elif unit.power not in game.state.feuds:  # Rivals fight when their turn comes.
                    assert not game.at_war(game.state.owners[name], unit.power)
            elif traits.domain == "land" or (traits.domain == "air" and unit.power != game.mover):
                assert not game.at_war(here[unit.aboard or 0].power, unit.power)
            if game.board[name].annex_of:
                assert not game.at_war(holder_of(game, name), unit.power)
            cargo = [game.type_of(item) for item in game.cargo_of(unit, name)]
            assert sum(item.bulk for item in cargo) <= traits.hold
            assert sum(item.lands_on_decks for item in cargo) <= traits.deck


def check_export(player: RandomGame) -> None:
    game = player.table.game
    replayed = replay(player.record()).game
    assert summary(replayed) == summary(game)
    assert replayed.state == game.state
    if game.rules.secret_orders:
        assert replay(player.record(over=True)).game.state == game.state, "with its seals opened"
    assert load(player.table.snapshot()).state == game.state


def melee(rules: Rules, random: Random) -> str:
    """A head with every technology, and mixed fleets and armies of both sides close together."""
    board, units = rules.board, rules.units
    middle = random.choice([name for name, space in board.spaces.items() if space.capital])
    near = [name for name, steps in board.flight_distances(middle).items() if steps <= 3]
    powers = [power for power in rules.seats if power not in rules.militias]
    surrendered = "Free-Italy" in rules.powers and random.random() < 0.7
    lines = []
    for name in near:
        space = board[name]
        if not (space.sea or space.owner) or space.capital or random.random() < 0.3:
            continue
        side = rules.side_of[random.choice(powers)]
        friends = [power for power in powers if rules.side_of[power] == side]
        kinds = [t.kind for t in units.values() if t.fights and (t.domain == "sea") == space.sea]
        extras = ["1 trn (2 inf)", "1 ac, 2 ftr"] if space.sea else ["1 inf", "1 ftr"]
        groups = [
            f"{random.choice(friends)} {army}"
            for army in random.sample([*(f"{random.randint(1, 3)} {k}" for k in kinds), *extras], 3)
        ]
        if not space.sea:
            zones = board.zones_off(name)
            for port in (t for t in units.values() if t.annex and zones and random.random() < 0.6):
                groups.append(f"{random.choice(friends)} 1 {port.kind} ({random.choice(zones)})")
                fleet = random.sample(["1 trn (1 inf)", "1 ac, 1 ftr", "1 sub", "1 cru"], 2)
                lines.append(
                    f"  {port.annex.format(name)}: {random.choice(friends)} {', '.join(fleet)}"
                )
            owner = random.choice(friends)
            groups = [f"owner {owner}", *groups, *random.choice([[], [f"{owner} 1 aa, 1 ic"]])]
            if surrendered and side == "Axis" and random.random() < 0.5:
                groups.append("Free-Italy 2 inf, 1 arm")
        lines.append(f"  {name}: {'; '.join(groups)}")
    held = [f"{power} {name}" for power in powers for name in rules.technologies]
    head = [f"Technology: {', '.join(random.sample(held, len(held) * 2 // 3))}"]
    if perks := [f"{power} {name}" for power in powers for name in rules.perks]:
        head.append(f"Advantages: {', '.join(random.sample(perks, len(perks) * 2 // 3))}")
    return "\n".join([f"Start: {powers[0]} round 2", *head, "Position:", *lines])


def play_and_check(player: RandomGame, rounds: int, *, from_melee: bool = False) -> Events:
    if from_melee:
        player.start_from(melee(player.table.game.rules, player.random))
    start, earlier = player.table.game, len(player.locked) + len(player.table.open_entries)
    for number, step in enumerate(player.play(rounds)):
        assert number < rounds * MOST_STEPS_IN_A_ROUND, "the game is going nowhere"
        if step.before.game.mover != step.after.game.mover:
            check_board_at_rest(step.after.game)
        in_battle = step.after.game.turn.battle
        if player.random.random() < (0.05 if in_battle else 0.005):
            check_export(player)
    entries = [*player.locked, *player.table.open_entries][earlier:]
    events = [event for entry in entries for event in entry.events]
    check_accounts(start, player.table.game, events)
    check_export(player)
    assert not retrace(start, entries).missed, "the history does not lead here"
    return events
