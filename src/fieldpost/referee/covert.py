"""The secret parts of orders, which are kept beside the state.

The state has a numbered cover for each. A secret is in force just while its cover is there, so
whatever takes an order back does the same for its secret.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from fieldpost.referee.game import Game
from fieldpost.referee.orders import Invoke, Order, Special
from fieldpost.referee.rules import Rules
from fieldpost.referee.standing import StandingOrders
from fieldpost.referee.state import Cover, Question
from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.referee.house.secret_orders import SecretOrder


class Secret(Struct, frozen=True, omit_defaults=True):
    seal: int
    power: str
    matter: str
    line: str
    """The whole order."""
    key: str = ""
    """In a live game, what turns the open die into the secret one."""


class Plot(NamedTuple):
    """A secret in force, as its rule sees it."""

    power: str
    round: int
    """In which it was given."""
    die: int
    values: Mapping[str, Any]


def read_whole(rules: Rules, line: str) -> tuple[SecretOrder, Mapping[str, Any]] | None:
    for kind in rules.secret_orders.values():
        if (values := kind.whole.read(rules, line)) is not None:
            return kind, values
    return None


def seal_named(rules: Rules, order: object) -> int | None:
    """The seal of an order that is the public part of another."""
    if isinstance(order, Special):
        for kind in rules.secret_orders.values():
            if values := kind.public.read(rules, order.line):
                return int(values["seal"])
    return None


def split(
    game: Game, secrets: Sequence[Secret], order: Order, seal: int
) -> tuple[Order, Secret | None]:
    """An order of the mover's as its public part and, if it has one, its secret."""
    if not isinstance(order, Special) or not (found := read_whole(game.rules, order.line)):
        return order, None
    kind, values = found
    shown = kind.public_part(game, game.mover, _others(game, secrets, game.mover, kind), **values)
    public = Special(order.heading, kind.public.write({**shown, "seal": seal}))
    return public, Secret(seal, game.mover, kind.name, order.line)


def plant(game: Game, secrets: Sequence[Secret], power: str, line: str) -> Secret:
    """In an opening position, one that was given and paid for before."""
    if not (found := read_whole(game.rules, line)) or found[0].rolls:
        raise Refusal("record-head", f"`{line}` cannot stand in the head of this game.")
    kind, values = found
    kind.public_part(game, power, _others(game, secrets, power, kind), **values)
    put_under_cover(game, len(secrets) + 1, power, kind.name)
    return Secret(len(secrets) + 1, power, kind.name, kind.whole.write(values))


def put_under_cover(game: Game, seal: int, power: str, matter: str, face: int = 0) -> None:
    state = game.state
    state.covers += (Cover(seal, power, matter, state.round, state.step, face),)


def in_force(game: Game, secrets: Sequence[Secret]) -> Iterator[tuple[Secret, Plot]]:
    known = {(secret.seal, secret.power, secret.matter): secret for secret in secrets}
    for cover in game.state.covers:
        if secret := known.get((cover.seal, cover.power, cover.matter)):
            values = game.rules.secret_orders[cover.matter].whole.read(game.rules, secret.line)
            yield secret, Plot(cover.power, cover.round, _die(secret, cover), values or {})


def given_this_turn(game: Game, secrets: Sequence[Secret]) -> list[Special]:
    """Whole, as the mover gave them."""
    new = {cover.seal for cover in game.state.covers if cover.step > game.turn.began_at}
    return [whole_order(game.rules, one) for one, _ in in_force(game, secrets) if one.seal in new]


def whole_order(rules: Rules, secret: Secret) -> Special:
    return Special(rules.secret_orders[secret.matter].whole.heading.name, secret.line)


def question_for_secrets(game: Game) -> Question | None:
    """The open question, if it is one that only a secret answers."""
    asked = game.turn.reactions[:1]
    return asked[0] if asked and asked[0].matter in game.rules.secret_orders else None


def revelations(
    game: Game, secrets: Sequence[Secret], standing: StandingOrders
) -> dict[Invoke, Secret]:
    """The answers that secrets give to the open question. The first is the one that counts."""
    if not (question := question_for_secrets(game)):
        return {}
    kind = game.rules.secret_orders[question.matter]
    return {
        Invoke(
            plot.power,
            kind.revealing.write(
                {**plot.values, "seal": secret.seal} | ({"die": plot.die} if plot.die else {})
            ),
        ): secret
        for secret, plot in in_force(game, secrets)
        if (secret.power, secret.matter) == (question.power, question.matter)
        if kind.is_due(game, question, plot) and not _is_held_back(game, question, plot, standing)
    }


def revelation(game: Game, secrets: Sequence[Secret], standing: StandingOrders) -> Invoke | None:
    return next(iter(revelations(game, secrets, standing)), None)


def _is_held_back(game: Game, question: Question, plot: Plot, standing: StandingOrders) -> bool:
    if not (restraint := game.rules.secret_orders[question.matter].restraint):
        return False
    line, holds_back = restraint
    own = (one for one in standing.get(plot.power, ()) if one.topic.startswith(f"{line.name}/"))
    return any(holds_back(question, plot, **line.read(game.rules, one.line) or {}) for one in own)


def _others(
    game: Game, secrets: Sequence[Secret], power: str, kind: SecretOrder
) -> list[Mapping[str, Any]]:
    own = [secret for secret in secrets if (secret.power, secret.matter) == (power, kind.name)]
    return [plot.values for _, plot in in_force(game, own)]


def _die(secret: Secret, cover: Cover) -> int:
    """docs/dice.md gives the scheme."""
    if not cover.face or not secret.key:
        return cover.face
    shift = int.from_bytes(sha256(f"{secret.key} {secret.seal}".encode()).digest(), "big")
    return (cover.face - 1 + shift) % 6 + 1
