from fieldpost.club.computer import opening, service
from fieldpost.club.games.models import Game
from fieldpost.club.lobby import seating
from fieldpost.club.members.models import Level

ALLIES = ["USSR", "UK", "USA"]
AXIS = ["Germany", "Japan"]


def start(person, powers, options=(), guest=None):
    return opening.open_game(
        person.member,
        edition="revised",
        options=options,
        holders=dict.fromkeys(powers, person.member) | (guest or {}),
        levels={"Axis": Level.EASY, "Allies": Level.EASY},
        chain_end=seating.reserved_chain(person.member).end,
    )


def by_form(person, edition, **fields):
    end = seating.reserved_chain(person.member).end
    fields = {"chain_end": end, "level": "easy"} | fields
    return person.post(f"/computer/?edition={edition}", fields)


def opened(answer):
    assert answer.status_code == 302, answer.context["form"].errors
    return Game.objects.get(number=answer.url.split("/")[2])


def let_it_move():
    """Until it has nothing to do. Says how often it moved."""
    for moves in range(300):
        if not service.move_next():
            return moves
    raise AssertionError("The computer never comes to rest.")


def awaited(game):
    waiting = game.players.filter(waiting_since__isnull=False)
    return [str(player) for player in waiting]
