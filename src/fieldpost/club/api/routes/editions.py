"""The games that the club referees, and their boards."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Path, Query
from pydantic import Field

from fieldpost import catalogue
from fieldpost.club.api.routing import Routes
from fieldpost.club.api.shapes import (
    Answer,
    Asked,
    Options,
    Power,
    SpaceName,
    TwoSided,
    UnitKind,
)
from fieldpost.referee.editions import rules_for

routes = Routes("Editions")


class Option(Answer):
    """A choice among an edition's rules."""

    name: Annotated[str, Field(examples=["low-luck"])]
    """As it is written in `options`."""
    title: str
    """For people."""
    description: str
    """What it does."""
    house_rule: bool
    """Whether it is a house rule, or a number that belongs to one."""
    numbered: bool
    """It is written with a number, as `axis-bid-9`."""
    group: str | None
    """Options of one group are alternatives."""


class Edition(Answer):
    """A game that the club referees."""

    name: Annotated[str, Field(examples=["revised"])]
    """As it is written in `edition`."""
    title: str
    """For people."""
    simultaneous: bool
    """All write their orders at once, by the routes under `/api/allied/`."""
    sides: Annotated[dict[str, list[Power]], Field(examples=[{"Axis": ["Germany", "Japan"]}])]
    """Each side's powers. In Allied each colour is a side."""
    options: list[Option]
    """Allied has settings instead, which come with its board."""


class EditionList(Answer):
    """Every edition."""

    editions: list[Edition]
    """Those of two sides first."""


class Space(Answer):
    """A territory or a sea zone."""

    name: SpaceName
    """As orders name it."""
    sea: bool
    """Whether it is a sea zone."""
    borders: list[SpaceName]
    """Its neighbours."""
    impassable: bool
    """As neutrals and deserts are. Some editions let a neutral be violated for a fee."""
    value: int
    """In IPCs."""
    first_owner: Power | None
    """In the set-up."""
    capital: bool
    """Whether it is its first owner's capital."""
    victory_city: str | None
    """The city's name."""


class Canal(Answer):
    """A way between two sea zones that is open to a side while it holds some land."""

    name: str
    """For people."""
    between: list[SpaceName]
    """The two zones."""
    needs: list[SpaceName]
    """The territories that open it."""
    shut: bool
    """Whether nothing ever passes."""


class UnitType(Answer):
    """A kind of unit, before any technology."""

    kind: UnitKind
    """As orders name it."""
    name: str
    """For people."""
    domain: Annotated[str, Field(examples=["land"])]
    """`land`, `air` or `sea`."""
    cost: int
    """In IPCs."""
    attack: int
    """The highest face with which it hits in attack."""
    defence: int
    """Likewise, in defence."""
    move: int
    """In spaces."""


class Board(Answer):
    """What does not change in a game of Axis & Allies."""

    spaces: list[Space]
    """All of them."""
    canals: list[Canal]
    """And straits."""
    units: list[UnitType]
    """Buildings included."""


class Chosen(Asked):
    options: Options = []
    """A game's, as in `options=lhtr&options=low-luck`. Some change the board or the units."""


@routes.get("/editions")
def list_editions(request: HttpRequest) -> EditionList:
    """The editions, with their options and house rules."""
    return EditionList(
        [
            Edition(
                name=info.name,
                title=info.title,
                simultaneous=info.name in catalogue.SIMULTANEOUS,
                sides={side: list(powers) for side, powers in info.sides.items()},
                options=_options(info) if info.name in catalogue.EDITIONS else [],
            )
            for info in (*catalogue.EDITIONS.values(), *catalogue.SIMULTANEOUS.values())
        ]
    )


@routes.get("/editions/{edition}/board", 422)
def get_board(request: HttpRequest, edition: Path[TwoSided], asked: Query[Chosen]) -> Board:
    """An edition's spaces, borders and units."""
    rules = rules_for(edition, tuple(asked.options))
    return Board(
        spaces=[
            Space(
                name=one.name,
                sea=one.sea,
                borders=list(one.borders),
                impassable=one.impassable,
                value=one.value,
                first_owner=one.owner,
                capital=one.capital,
                victory_city=one.city,
            )
            for one in rules.board.spaces.values()
        ],
        canals=[
            Canal(one.name, list(one.between), list(one.needs), one.shut)
            for one in rules.board.canals.values()
        ],
        units=[
            UnitType(one.kind, one.name, one.domain, one.cost, one.attack, one.defence, one.move)
            for one in rules.units.values()
        ],
    )


def _options(info: catalogue.EditionInfo) -> list[Option]:
    found = [
        Option(one.name, one.title, one.description, False, one.numbered, one.group or None)
        for one in info.options
    ]
    for rule in info.house_rules.values():
        found.append(Option(rule.name, rule.title, rule.description, True, False, None))
        found += (
            Option(one.prefix.rstrip("-"), one.heading, f"For {rule.name}.", True, True, None)
            for one in rule.settings
        )
    return list({one.name: one for one in found}.values())
