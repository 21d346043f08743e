"""Seeded games in which every decision is a random one of those that the referee offers."""

from collections import Counter

import pytest

from fieldpost.catalogue import load_table
from fieldpost.referee import replay
from fieldpost.referee.summary import summary
from tools.random_player import RandomGame

MOST_STEPS_IN_A_ROUND = 3_000

GAMES = [
    ("revised", ()),
    ("revised", ("ladder",)),
    ("revised", ("lhtr", "allies-bid-30", "axis-bid-30")),
    ("revised", ("ladder", "low-luck", "no-technology", "victory-8")),
    ("classic", ()),
    (
        "classic",
        (
            "axis-bid-24",
            "low-luck",
            "russia-restricted",
            "technology-head-start",
            "delayed-technology",
            "place-in-hostile-zones",
        ),
    ),
    ("classic", ("strict-neutrals", "no-new-factories", "total-victory")),
    ("europe", ()),
    ("europe", ("allies-bid-20", "low-luck", "rulebook-victory", "convoy-without-archangel")),
    ("aa50-1941", ("national-objectives", "escorts-and-interceptors", "allies-bid-12")),
    ("aa50-1942", ("dardanelles-closed", "best-die-bombers", "low-luck", "victory-13")),
    ("aa50-1942", ()),
]


def units_on(game):
    return Counter(unit.kind for units in game.state.units.values() for unit in units)


def check_accounts(start, game, events):
    """Every unit and IPC that came or went has an event that says so."""
    units, cash = units_on(start), Counter(start.state.cash)
    for event in events:
        match event:
            case {"event": "Placed", "army": army}:
                units.update(army)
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


def check_board_at_rest(game):
    """Between turns, everything stands where it can stay."""
    for name, units in game.state.units.items():
        here = {unit.id: unit for unit in units}
        for unit in units:
            traits = game.type_of(unit)
            assert not unit.submerged
            if not game.board[name].sea:
                assert traits.domain != "sea"
                assert not unit.aboard
                assert not game.at_war(game.state.owners[name], unit.power)
            elif traits.domain == "land" or (traits.domain == "air" and unit.power != game.mover):
                assert not game.at_war(here[unit.aboard].power, unit.power)
            cargo = [game.type_of(item) for item in game.cargo_of(unit, name)]
            assert sum(item.bulk for item in cargo) <= traits.hold
            assert sum(item.lands_on_decks for item in cargo) <= traits.deck


def check_export(player):
    game = player.table.game
    replayed = replay(player.record()).game
    assert summary(replayed) == summary(game)
    assert replayed.state == game.state
    assert load_table(game.rules.edition, player.table.snapshot()).game.state == game.state


def melee(rules, random):
    """A head with every technology, and mixed fleets and armies of both sides close together."""
    board, units = rules.board, rules.units
    middle = random.choice([name for name, space in board.spaces.items() if space.capital])
    near = [name for name, steps in board.flight_distances(middle).items() if steps <= 3]
    powers = [power for power in rules.powers if power not in rules.militias]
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
            owner = random.choice(friends)
            groups = [f"owner {owner}", *groups, *random.choice([[], [f"{owner} 1 aa, 1 ic"]])]
        lines.append(f"  {name}: {'; '.join(groups)}")
    held = [f"{power} {name}" for power in powers for name in rules.technologies]
    technology = ", ".join(random.sample(held, len(held) * 2 // 3))
    return "\n".join(
        [f"Start: {powers[0]} round 2", f"Technology: {technology}", "Position:", *lines]
    )


def play_and_check(edition, options, seed, rounds, from_melee=False):
    player = RandomGame(edition, options, seed)
    if from_melee:
        player.start_from(melee(player.table.game.rules, player.random))
    start = player.table.game
    for number, step in enumerate(player.play(rounds)):
        assert number < rounds * MOST_STEPS_IN_A_ROUND, "the game is going nowhere"
        if step.before.game.mover != step.after.game.mover:
            check_board_at_rest(step.after.game)
        in_battle = step.after.game.turn.battle
        if player.random.random() < (0.05 if in_battle else 0.005):
            check_export(player)
    entries = [*player.locked, *player.table.open_entries]
    events = [event for entry in entries for event in entry.events]
    check_accounts(start, player.table.game, events)
    check_export(player)
    return events


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
def test_random_legal_play(edition, options):
    events = play_and_check(edition, options, seed=len(options), rounds=2)
    happened = {event["event"] for event in events}
    assert {"Bought", "Moved", "Fired", "Lost", "Captured", "Placed", "Collected"} <= happened


@pytest.mark.parametrize(("edition", "options"), GAMES, ids=str)
@pytest.mark.slow
def test_random_legal_play_from_a_crowded_position(edition, options):
    events = play_and_check(edition, options, seed=len(options), rounds=3, from_melee=True)
    assert sum(event["event"] == "BattleEnded" for event in events) > 5
