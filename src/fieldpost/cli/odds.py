"""`fieldpost odds`: the odds of a battle or a raid."""

import json
from typing import Any

import click

from fieldpost.refusal import Refusal


@click.command()
@click.argument("attacker")
@click.argument("defender")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--edition", default="revised", help="revised (default), classic, europe or aa50.")
@click.option(
    "--options", default="", metavar="LIST", help="Options and house rules, such as lhtr."
)
@click.option("--sea", is_flag=True, help="The battle is at sea.")
@click.option("--low-luck", is_flag=True, help="Pool combat values, and roll for the remainder.")
@click.option("--attacker-losses", metavar="LIST", help="First lost first: 'inf, art, arm'.")
@click.option("--defender-losses", metavar="LIST", help="The same for the defender.")
@click.option(
    "--attacker-technology", metavar="LIST", help="Such as heavy-bombers. Advantages too."
)
@click.option("--defender-technology", metavar="LIST", help="Such as 'radar, UK jet-fighters'.")
@click.option("--bombard", metavar="UNITS", help="Ships that shell the coast first.")
@click.option("--keep-land-unit", is_flag=True, help="Lose the last land unit after the aircraft.")
@click.option("--rounds", type=int, metavar="N", help="Retreat after N rounds.")
@click.option("--retreat-at", type=int, metavar="N", help="Retreat with N units left, or fewer.")
@click.option("--retreat-aircraft", is_flag=True, help="Retreat when only aircraft are left.")
@click.option("--attacker-submerges", is_flag=True, help="Its submarines leave when they can.")
@click.option("--defender-submerges", is_flag=True, help="The same for the defender.")
@click.option("--then", multiple=True, metavar="UNITS", help="A further wave. May be repeated.")
@click.option(
    "--cheapest",
    type=click.FloatRange(0, 100, min_open=True, max_open=True),
    metavar="PERCENT",
    help="Find the cheapest part of ATTACKER that wins this often.",
)
@click.option("--raid", type=int, metavar="VALUE", help="Bomb a factory on land of this value.")
@click.option("--cash", type=int, metavar="N", help="In a raid: all that the victim has.")
@click.option("--damage", type=int, metavar="N", help="In a raid: the factory's damage so far.")
def odds(
    attacker: str,
    defender: str,
    as_json: bool,
    then: tuple[str, ...],
    cheapest: float | None,
    raid: int | None,
    cash: int | None,
    damage: int | None,
    **terms: Any,
) -> None:
    """Work out the odds of a battle, as in: fieldpost odds "3 inf, 1 art" "2 inf, 1 aa".

    Exits with 1 if the battle is refused.
    """
    from fieldpost.odds import cheapest_force, documents, raid_odds, wave_odds

    if bool(then) + (cheapest is not None) + (raid is not None) > 1:
        raise click.UsageError("Ask one thing at a time: --then, --cheapest or --raid.")
    if raid is None and (cash is not None or damage is not None):
        raise click.UsageError("--cash and --damage belong to a --raid.")
    try:
        if raid is not None:
            bombs = raid_odds(
                attacker, defender, value=raid, cash=cash, damage=damage or 0, **terms
            )
            answer = documents.of_raid(bombs)
        elif cheapest is not None:
            answer = documents.of_force(cheapest_force(attacker, defender, cheapest / 100, **terms))
        else:
            answer = documents.of_waves(wave_odds([attacker, *then], defender, **terms))
    except Refusal as refusal:
        if as_json:
            fields = {name: getattr(refusal, name) for name in ("kind", "rule", "message")}
            click.echo(json.dumps({"ok": False, **fields}))
        raise click.ClickException(refusal.message) from None
    if as_json:
        click.echo(json.dumps({"ok": True, **answer}))
    else:
        from fieldpost.cli.odds_report import print_odds

        print_odds(answer, sea=terms["sea"])
