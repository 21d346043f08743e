"""`fieldpost selfplay`: games between computer players."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import click

from fieldpost.bot import LEVELS, Level
from fieldpost.refusal import Refusal

if TYPE_CHECKING:
    from fieldpost.bot.played import Played

LEVEL = click.Choice(LEVELS)


@click.command()
@click.option("--edition", required=True, help="As in a record's head.")
@click.option("--games", type=click.IntRange(1), default=1, show_default=True)
@click.option("--seed", type=click.IntRange(0, 10**8), default=0, help="Of the first game.")
@click.option("--axis", type=LEVEL, help="Default: strong.")
@click.option("--allies", type=LEVEL, help="Default: strong.")
@click.option("--players", help="For Allied: how many, or their levels, as in strong,easy,easy.")
@click.option("--options", default="", help="As in a record's head.")
@click.option("--max-rounds", type=click.IntRange(1, 999), default=30, show_default=True)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path))
def selfplay(
    edition: str,
    games: int,
    seed: int,
    axis: Level | None,
    allies: Level | None,
    players: str | None,
    options: str,
    max_rounds: int,
    out: Path,
) -> None:
    """Let the computer play itself, and write each game's record into a folder."""
    from rich.console import Console
    from rich.progress import track

    from fieldpost.referee.notation.head import option_names

    edition, names, results = edition.lower(), option_names(options), []
    try:
        game = _allied if edition == "allied" else _axis_and_allies
        play = game(edition, names, axis, allies, players, max_rounds)
        out.mkdir(parents=True, exist_ok=True)
        for number in track(range(seed, seed + games), "Playing", console=Console(stderr=True)):
            results.append(played := play(number))
            (out / f"{edition}-{number}.txt").write_text(played.record, "utf-8")
    except Refusal as refusal:
        raise click.ClickException(refusal.message) from None
    except OSError as fault:
        raise click.ClickException(f"{fault.filename}: {fault.strerror}.") from None
    click.echo(_tally(results, max_rounds))


def _axis_and_allies(
    edition: str,
    options: tuple[str, ...],
    axis: Level | None,
    allies: Level | None,
    players: str | None,
    rounds: int,
) -> Callable[[int], "Played"]:
    from fieldpost.bot.staff.selfplay import play_game
    from fieldpost.referee.editions import rules_for

    if players:
        raise click.UsageError("--players is for Allied. Here, use --axis and --allies.")
    try:
        rules_for(edition, options)
    except Refusal as refusal:
        raise click.UsageError(refusal.message) from None
    levels: dict[str, Level] = {"Axis": axis or "strong", "Allies": allies or "strong"}
    return lambda seed: play_game(edition, options, levels, seed, rounds)


def _allied(
    edition: str,
    options: tuple[str, ...],
    axis: Level | None,
    allies: Level | None,
    players: str | None,
    rounds: int,
) -> Callable[[int], "Played"]:
    from fieldpost.allied.settings import read_options
    from fieldpost.bot.allied.selfplay import play_game, read_players

    if axis or allies:
        raise click.UsageError("Allied has no sides. Use --players, as in strong,easy,easy.")
    try:
        settings = read_options(options)
        levels = read_players("4" if players is None else players, settings)
    except Refusal as refusal:
        raise click.UsageError(refusal.message) from None
    return lambda seed: play_game(settings, levels, seed, rounds)


def _tally(results: list["Played"], most_rounds: int) -> str:
    wins = Counter(winner for played in results for winner in played.winners)
    lines = [
        f"{player} ({level}): {wins[player]} of {len(results)} won"
        for player, level in results[0].players.items()
    ]
    if lengths := [played.rounds for played in results if played.winners]:
        lines.append(f"Rounds: {min(lengths)} to {max(lengths)}, median {median(lengths):g}")
    if undecided := len(results) - len(lengths):
        lines.append(f"Undecided after round {most_rounds}: {undecided}")
    return "\n".join(lines)
