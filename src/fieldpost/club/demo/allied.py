"""A game of Allied in its first round, in which the demo accounts have yet to give orders."""

from uuid import uuid4

from fieldpost.club.demo.cast import Cast
from fieldpost.club.demo.diary import Story
from fieldpost.club.lobby import seating
from fieldpost.club.rounds import gathering, play
from fieldpost.club.talk import channels

PLAYERS = ("Baltic Fog", "demo1", "demo2", "Tin Admiral", "Paper Tiger")
OFFER = "Neither of us can afford two fronts. Shall we leave each other alone for three rounds?"


def first_round(cast: Cast) -> Story:
    yield 0.2
    host, *guests = (cast[nickname] for nickname in PLAYERS)
    chain_end = seating.reserved_chain(host).end
    game = gathering.open_game(
        host, edition="allied", size=len(PLAYERS), hours=168, chain_end=chain_end, rated=True
    )
    for guest in guests:
        gathering.join(game.number, guest)
    for member in (host, *guests):
        play.send(game.number, member, 0, ready=True)
    for member in (host, *guests[2:]):
        play.send(game.number, member, 1, ready=True)
    channels.say(host, game, channels.between(game, host, guests[0]).name, OFFER, uuid4())


STORIES = (first_round,)
