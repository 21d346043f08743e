"""What holds whatever is ordered. The games are seeded, and played once for all tests."""

from collections import Counter
from functools import cache
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from fieldpost.allied import events, position, replay
from fieldpost.allied.board import PROVINCES, SEAS
from fieldpost.allied.cards import CARDS, DECK
from fieldpost.allied.charts import COLOURS
from fieldpost.allied.notation.reading import read_orders
from fieldpost.allied.notation.writing import round_lines, written
from fieldpost.allied.preview import preview
from fieldpost.allied.settings import SETTINGS, Settings, written_options
from fieldpost.allied.setup import new_game
from fieldpost.allied.state import Sea, State
from fieldpost.allied.telling import tell
from tools.allied_orders import OrderWriter, play_round, random_game

RICH = Settings(starting_armies=4, starting_industry=60, cards_drawn=4, hand_limit=8, last_round=9)
GAMES = [(3, Settings(), 0), (8, Settings(), 0), (5, RICH, 0.1), (7, RICH, 0.3), (8, RICH, 0)]


@cache
def game(number):
    players, settings, wild = GAMES[number]
    return list(random_game(COLOURS[:players], number, settings, wild))


@cache
def crowded():
    """Rounds with fleets in every sea, which random players are slow to bring about."""
    rounds = []
    for seed, played in enumerate(game(4)[1:] + game(2)[1:]):
        random, playing = Random(seed), position.capital_order(played.before)
        seas = {sea: Sea(random.choice(playing), 3, random.randint(0, 3)) for sea in SEAS}
        wind = random.choice(["East Wind", "West Wind"])
        state = replace(played.before, seas=seas, event=wind)
        orders = {name: OrderWriter(state, name, random, 0.1).orders() for name in playing}
        rounds.append((state, orders, play_round(state, orders)))
    return rounds


def all_rounds():
    games = (game(number) for number in range(len(GAMES)))
    return [(one.before, one.orders, one.step) for rounds in games for one in rounds] + crowded()


def assert_sound(state):
    for code, province in state.provinces.items():
        assert min(province.armies, province.farmers, province.workers) >= 0
        assert position.free_work_spaces(code, province) >= 0
        assert position.free_building_spaces(code, province) >= 0
    for sea in state.seas.values():
        assert 0 <= sea.armies <= sea.fleets
        assert bool(sea.owner) == bool(sea.fleets)
    for name, player in state.players.items():
        assert player.stock >= 0
        assert player.eliminated != bool(position.owned(state.provinces, name))
    cards = Counter(state.deck + state.discards)
    for player in state.players.values():
        cards.update((*player.hand, *(laid.card for laid in player.facing)))
    assert cards == Counter(DECK)


def test_nothing_goes_negative_and_no_card_is_lost_or_doubled():
    for before, _, step in all_rounds():
        assert_sound(before)
        assert_sound(step.state)
        for event in step.events:
            assert not isinstance(event, events.Budget) or 0 <= event.spent <= event.actions


def test_neither_seating_nor_the_order_of_submission_matters():
    random = Random(1)

    def mixed(mapping):
        return dict(random.sample(list(mapping.items()), len(mapping)))

    for before, orders, step in all_rounds():
        assert play_round(replace(before, players=mixed(before.players)), mixed(orders)) == step
    assert new_game(COLOURS[:5], "a") == new_game(COLOURS[4::-1], "a")


def test_the_events_account_for_every_unit():
    def units(state):
        counts = Counter()
        for field in (state.provinces | state.seas).values():
            counts[field.owner, "army"] += field.armies
            counts[field.owner, "fleet"] += getattr(field, "fleets", 0)
        return counts

    for before, _, step in all_rounds():
        expected = units(before)
        for event in step.events:
            match event:
                case events.Gained(thing="army" | "fleet"):
                    expected[event.player, event.thing] += event.count
                case events.Lost(thing="army" | "fleet"):
                    expected[event.player, event.thing] -= event.count
                case events.Battle():
                    for force in (force for side in event.sides for force in side.forces):
                        expected[force.player, event.unit] -= force.lost
                        expected[force.player, "army"] -= force.cargo_lost
                case events.Eliminated(player):
                    expected[player, "army"] = expected[player, "fleet"] = 0
        assert expected == units(step.state)


def test_states_and_events_survive_being_stored_and_can_be_told():
    for _, _, step in all_rounds()[::3]:
        assert msgspec.json.decode(msgspec.json.encode(step.state), type=State) == step.state
        stored = msgspec.json.encode(step.events)
        assert msgspec.json.decode(stored, type=tuple[events.AnyEvent, ...]) == step.events
        assert all(tell(event).endswith((".", "?")) for event in step.events)


def test_what_is_written_reads_the_same():
    for before, orders, _ in all_rounds()[::3]:
        for name, text in orders.items():
            read = [line.order for line in read_orders(before, name, text) if line.order]
            again = read_orders(before, name, "\n".join(map(written, read)))
            assert [line.order for line in again] == read


def test_the_public_is_not_told_of_a_card_that_is_still_secret():
    for _, _, step in all_rounds():
        told = events.visible(step.events, None)
        if any(isinstance(event, events.HandShown) for event in told):
            continue
        # A Shield may be aimed at any name.
        words = " ".join(line for line in map(tell, told) if "`card: Shield" not in line)
        players = step.state.players.values()
        secret = {card for player in players for card in player.hand}
        secret |= {laid.card for p in players for laid in p.facing if not CARDS[laid.card].open}
        public = {*step.state.discards}
        named = {card for card in secret - public if not any(card in one for one in public)}
        assert [card for card in named if card in words] == []


@pytest.mark.parametrize("number", [0, 1, 3])
def test_a_whole_game_ends_with_a_winner_and_its_record_replays(number):
    players, settings, _ = GAMES[number]
    record = ["Edition: allied", f"Players: {', '.join(COLOURS[:players])}", f"Seed: {number}"]
    record.append(f"Options: {', '.join(written_options(settings))}")
    for played in game(number):
        lines = {n: read_orders(played.before, n, text) for n, text in played.orders.items()}
        record += round_lines(played.before.round, lines)
    end = game(number)[-1].step.state
    assert end.over
    assert end.winners
    assert not any("#" in line for line in record)
    assert replay("\n".join(record)).state == end


def test_any_orders_at_all_are_evaluated():
    random = Random(2)
    for before, orders, _ in all_rounds()[::4]:
        words = [*" ".join(orders.values()).split(), *"()-*#!,:0²İ\0", "999", "//"]
        garbled = {}
        for name, text in orders.items():
            lines = [line.split() for line in text.split("\n")]
            for line in lines:
                line[random.randrange(len(line))] = random.choice([*words, ""])
            garbled[name] = "\n".join(map(" ".join, lines))
        assert_sound(play_round(before, garbled).state)
        assert preview(before, name, garbled[name]).industry_left >= 0


@pytest.mark.parametrize("bound", ["least", "most"])
def test_a_game_can_be_played_at_the_bounds_of_all_settings(bound):
    extremes = {setting.attribute: getattr(setting, bound) for setting in SETTINGS.values()}
    settings = Settings(**extremes | {"fewest_players": 3, "last_round": 4})
    for played in random_game(COLOURS[:3], 1, settings, wild=0.1):
        assert_sound(played.step.state)
    assert played.step.state.winners


@pytest.mark.parametrize("players", range(3, 9))
def test_each_player_is_dealt_one_province_of_every_group(players):
    state = new_game(COLOURS[:players], "deal").state
    neutral = position.owned(state.provinces, None)
    assert [state.provinces[code].armies for code in neutral] == [2] * (24 % players)
    dealt = position.by_worth(PROVINCES.keys() - neutral, state.settings)
    for start in range(0, len(dealt), players):
        group = dealt[start : start + players]
        assert {state.provinces[code].owner for code in group} == {*COLOURS[:players]}
    bonuses = [province.bonus for province in state.provinces.values() if province.bonus]
    assert 19 <= len(bonuses) == len({*bonuses})
