"""Reading a battle on its own: two armies, such as `3 inf, 1 art` and `UK 2 inf, USA 1 ftr`."""

import re
from collections.abc import Iterator

from fieldpost.referee import limits
from fieldpost.referee.notation.armies import MOST_LOTS, read_lots, read_mentions
from fieldpost.referee.notation.names import read_technology, split_power, unit_names
from fieldpost.referee.notation.text import clean_lines
from fieldpost.referee.orders import Lot, Mention
from fieldpost.referee.rules import Rules
from fieldpost.referee.skirmish import Skirmish
from fieldpost.refusal import Refusal, Unreadable

_NONE_OF = re.compile(r"(?i)(?:^|(?<=[,;])) ?0+ ?([a-z][a-z -]*)(?:[,;]|$)")


def read_skirmish(
    rules: Rules,
    attacker: str,
    defender: str,
    *,
    sea: bool = False,
    bombard: str = "",
    attacker_technology: str = "",
    defender_technology: str = "",
) -> Skirmish:
    """Units that name no power get one that is at war with the other side."""
    attackers, defenders = read_army(rules, attacker), read_army(rules, defender)
    if not attackers:
        raise Refusal("units", "Name the attacking units, as in `3 inf, 1 arm`.")
    mover, holder = _powers(rules, attackers, defenders)
    attackers, defenders = (
        _enlist(rules, attackers, mover, attacking=True),
        _enlist(rules, defenders, holder),
    )
    ships = _enlist(rules, read_army(rules, bombard), mover) if bombard else ()
    technology: dict[str, tuple[str, ...]] = {}
    for text, power in ((attacker_technology, mover), (defender_technology, holder)):
        if text:
            technology |= _read_technologies(rules, text, rules.side_of[power])
    skirmish = Skirmish(rules, sea, mover, holder, attackers, defenders, ships, technology)
    _check_sides(skirmish)
    _check_ground(skirmish)
    if ships:
        _check_bombardment(skirmish)
    return skirmish


def read_loss_order(rules: Rules, text: str) -> tuple[Mention, ...]:
    """One list serves every edition: kinds of unit that this one lacks are passed over."""

    def if_known(word: re.Match[str]) -> str:
        return word[0] if unit_names(rules).whole(word[1]) in (None, *rules.units) else ""

    text = _tidy(text)
    if text.count(",") >= MOST_LOTS:
        raise Refusal("limit", f"An order of losses has at most {MOST_LOTS} places.")
    if not rules.units.keys() >= set(text.split(", ")):
        text = re.sub(r"(?:[0-9]+ ?)?([A-Za-z-]+)", if_known, text.replace(">", ","))
        text = text.strip(" ,;")
    return read_mentions(rules, text) if text else ()


def _tidy(text: object) -> str:
    if not isinstance(text, str):
        raise Unreadable(
            "units", f"Units are text, such as `3 inf, 1 art`, not {type(text).__name__}."
        )
    if len(text) > limits.ORDER_CHARACTERS:
        raise Refusal("limit", f"A list has at most {limits.ORDER_CHARACTERS:,} characters.")
    if text.isascii() and text.isprintable():
        return text.strip()
    return ", ".join(line for _, line in clean_lines(text))


def read_army(rules: Rules, text: str) -> tuple[Lot, ...]:
    text = _tidy(text)
    if text.startswith("0") or " 0" in text or ",0" in text:
        text = _NONE_OF.sub(lambda none: "" if unit_names(rules).whole(none[1]) else none[0], text)
    if text.strip(" ,;").lower() in ("", "nothing", "none"):
        return ()
    return read_lots(rules, text)


def _powers(rules: Rules, attackers: tuple[Lot, ...], defenders: tuple[Lot, ...]) -> list[str]:
    def foe(of: str) -> str:
        return next(power for power, side in rules.side_of.items() if side != rules.side_of[of])

    mover, holder = attackers[0].power, defenders[0].power if defenders else None
    named = holder or next((lot.power for lot in defenders if lot.power), None)
    mover = mover or next((lot.power for lot in attackers if lot.power), None)
    mover = mover or (foe(named) if named else next(iter(rules.side_of)))
    return [mover, named or foe(mover)]


def _enlist(
    rules: Rules, lots: tuple[Lot, ...], power: str, *, attacking: bool = False
) -> tuple[Lot, ...]:
    """A power's name holds until the next. Aircraft take off, unless their ally attacks."""
    enlisted: list[Lot] = []
    for lot in lots:
        power = lot.power or power
        if lot.damaged and rules.units[lot.kind].hits == 1:
            name = rules.units[lot.kind].name
            raise Refusal("units", f"One hit destroys a {name} in {rules.title}: none is damaged.")
        if lot.cargo:
            enlisted += _unpacked(rules, lot, power, attacking)
        else:
            enlisted.append(Lot(lot.count, lot.kind, power, None, lot.damaged))
    return tuple(enlisted)


def _unpacked(rules: Rules, lot: Lot, power: str, attacking: bool) -> Iterator[Lot]:
    ship, cargo = rules.units[lot.kind], lot.cargo or ()
    carried = [rules.units[item.kind] for item in cargo for _ in range(item.count)]
    if foe := next(
        (i.power for i in cargo if rules.side_of[i.power or power] != rules.side_of[power]), None
    ):
        raise Refusal("units", f"{power} carries nothing for its enemy {foe}.")
    if all(item.lands_on_decks for item in carried) and len(carried) <= ship.deck:
        guests = tuple(item for item in cargo if attacking and item.power not in (None, power))
        yield Lot(lot.count, lot.kind, power, guests or None, lot.damaged)
        flying = (item for item in cargo if item not in guests)
        yield from (Lot(lot.count * item.count, item.kind, item.power or power) for item in flying)
    elif all(item.bulk for item in carried) and sum(item.bulk for item in carried) <= ship.hold:
        yield Lot(lot.count, lot.kind, power, cargo, lot.damaged)
    else:
        raise Refusal(
            "units",
            f"No {ship.name} can carry that. A transport takes {rules.transports.holds}; "
            "a carrier, two fighters.",
        )


def read_advance(rules: Rules, text: str) -> str:
    """A technology or a perk. Away from a game there is no difference."""
    name = "-".join(text.lower().split())
    return name if name in rules.perks else read_technology(rules, text)


def _read_technologies(rules: Rules, text: str, side: str) -> dict[str, tuple[str, ...]]:
    """`radar, UK jet-fighters`: those before any power's name are the whole side's."""
    owners = tuple(power for power in rules.powers if rules.side_of[power] == side)
    held: dict[str, dict[str, None]] = {power: {} for power in owners}
    for piece in filter(None, map(str.strip, re.split("[,;]", _tidy(text)))):
        power, name = split_power(rules, piece)
        if power and power not in held:
            raise Refusal("units", f"{power} fights on the other side. List its technology there.")
        if not rules.technologies and not rules.perks:
            raise rules.lacks("technology")
        owners = (power,) if power else owners
        technology = read_advance(rules, name)
        for owner in owners:
            held[owner][technology] = None
    return {power: tuple(names) for power, names in held.items()}


def _check_sides(skirmish: Skirmish) -> None:
    side_of, mover = skirmish.rules.side_of, skirmish.attacker
    for lot in skirmish.attackers + skirmish.bombarding:
        allied = skirmish.rules.joint_attacks and side_of[lot.power or mover] == side_of[mover]
        if lot.power != mover and not allied:
            raise Refusal("units", f"Only one power attacks at a time: {mover} or {lot.power}.")
    for lot in skirmish.defenders:
        if side_of[lot.power or mover] == side_of[mover]:
            raise Refusal("units", f"{lot.power} is on the attacker's side, and cannot defend.")


def _check_ground(skirmish: Skirmish) -> None:
    units = skirmish.rules.units
    for lot in skirmish.attackers + skirmish.defenders:
        traits = units[lot.kind]
        if traits.domain == "sea" and not skirmish.sea:
            raise Refusal(
                "units",
                f"A {traits.name} cannot fight on land. Make it a sea battle, or list the ships "
                "that bombard apart.",
            )
        if traits.domain == "land" and skirmish.sea:
            raise Refusal(
                "units",
                f"No {traits.name} fights at sea. Make it a land battle"
                + ", or write it as cargo, as in `1 trn (2 inf)`" * bool(traits.bulk)
                + ".",
            )
    for lot in skirmish.attackers:
        if not units[lot.kind].fights:
            raise Refusal("units", f"A {units[lot.kind].name} cannot attack.")


def _check_bombardment(skirmish: Skirmish) -> None:
    rules = skirmish.rules
    units = rules.units_with(skirmish.technology.get(skirmish.attacker, ()))
    if not any(units[lot.kind].domain == "land" for lot in skirmish.attackers):
        raise Refusal("combat-bombardment", "Ships bombard only where land units go ashore.")
    for lot in skirmish.bombarding:
        if not units[lot.kind].bombard:
            able = " and ".join(kind for kind, traits in units.items() if traits.bombard)
            raise Refusal(
                "combat-bombardment", f"In {rules.title} only {able} can bombard, not {lot.kind}."
            )
