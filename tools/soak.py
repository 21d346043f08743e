"""Random games under house rules, each checked throughout: `python -m tools.soak --help`."""

import traceback
from collections import Counter
from pathlib import Path
from random import Random

import click

from fieldpost.house_rules.presets import EVERYTHING
from fieldpost.referee.editions import edition_named, rules_for
from fieldpost.referee.house.choosing import rules_of
from fieldpost.referee.house.rule import ANNIVERSARY
from fieldpost.referee.notation.head import option_names
from fieldpost.refusal import Refusal
from tools.random_checks import play_and_check
from tools.random_player import RandomGame


def compatible_set(edition: str, random: Random) -> tuple[str, ...]:
    """Some of the house rules and of the edition's own options, with all that they need."""
    house, share = rules_of(edition), random.choice((0.1, 0.3, 0.6))
    own = [one.name + "-9" * one.numbered for one in edition_named(edition).options]
    names = [name for name in (*house, *own) if random.random() < share]
    chosen: tuple[str, ...] = ()
    for name in random.sample(names, len(names)):
        wanted = [name]
        for one in wanted:
            wanted += house[one].needs if one in house else ()
        for setting in house[name].settings if name in house else ():
            value = random.choice(setting.choices or (setting.example,))
            wanted.append(setting.prefix + value.replace(" ", "-"))
        try:
            chosen = rules_for(edition, tuple(dict.fromkeys((*chosen, *wanted)))).options
        except Refusal:
            continue
    return chosen


@click.command()
@click.option("--options", help="For every game, or `everything`. Default: a random set each.")
@click.option("--games", default=1)
@click.option("--seed", default=0, help="Of the first game. Odd ones begin from a crowded board.")
@click.option("--rounds", default=2, help="The last round that is played.")
@click.option("--out", type=Path, help="A folder for the records of games that fail.")
def soak(options: str | None, games: int, seed: int, rounds: int, out: Path | None) -> None:
    failed, used = 0, Counter[str]()
    for number in range(seed, seed + games):
        edition = ANNIVERSARY[number // 2 % 2]
        names = option_names(options) if options else compatible_set(edition, Random(number))
        names = EVERYTHING if names == ("everything",) else names
        player = RandomGame(edition, names, number)
        try:
            play_and_check(player, rounds, from_melee=number % 2 == 1)
        except Exception:
            failed += 1
            click.echo(f"Seed {number} fails after `{player.last}`:\n{traceback.format_exc(-4)}")
            if out:
                (out / f"{number}.txt").write_text(player.record(), "utf-8")
        used += player.house_lines
    click.echo(f"Lines given: {', '.join(f'{name} {n}' for name, n in sorted(used.items()))}")
    click.echo(f"{games - failed} of {games} games hold.")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    soak()
