"""Odds as tables and histograms in a terminal."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import ceil

from rich.bar import Bar
from rich.console import Console
from rich.table import Column, Table

from fieldpost.odds.documents import Document
from fieldpost.odds.wording import army, percent

WORTH_A_ROW = 0.0005
MOST_ROWS = 20
BAR_WIDTH = 20


def print_odds(answer: Document, *, sea: bool) -> None:
    console = Console(highlight=False, markup=False)
    if "force" in answer:
        console.print(_force(answer))
        if not answer["force"]:
            return
    if "harm" in answer:
        plunder = {"Expected cash lost": "expected_plunder"} if answer["expected_plunder"] else {}
        console.print(_figures([answer], {"Expected harm": "expected_harm"} | plunder, {}))
        harm = [(amount, chance, "") for amount, chance in enumerate(answer["harm"])]
        console.print(_histogram("Harm", harm, "yellow", console))
    else:
        chances = {
            "Attacker wins": "attacker_wins",
            "Defender wins": "defender_wins",
            "Both destroyed": "both_destroyed",
            "Undecided": "undecided",
            "Clears the zone" if sea else "Takes the territory": "takes",
        }
        waves = answer.get("waves", [answer])
        console.print(_figures(waves, {"Expected rounds": "expected_rounds"}, chances))
    for hand, colour in (("attacker", "red"), ("defender", "blue")):
        if any(row["units"] for row in answer[f"{hand}_survivors"]):
            rows = _by_number(answer[f"{hand}_survivors"])
            console.print(_histogram(f"{hand.capitalize()}s left", rows, colour, console))
    if answer["exact"]:
        console.print("\nThese odds are exact.")
    else:
        console.print(
            f"\nThese odds are sampled from {answer['samples']:,} battles. "
            f"Each chance is good to {answer['margin'] * 100:.1f} points, 19 times in 20."
        )


def _force(answer: Document) -> str:
    if not answer["force"]:
        return "Not even the whole force wins that often."
    claim = (
        "The cheapest part" if answer["proven"] else "The cheapest part found (of too many to try)"
    )
    return f"{claim}: {army(answer['force'])}, for {answer['cost']} IPCs.\n"


def _figures(waves: Sequence[Document], means: dict[str, str], chances: dict[str, str]) -> Table:
    heads = (
        Column(f"After wave {n}", justify="right", overflow="fold")
        for n in range(1, len(waves) + 1)
    )
    table = Table(
        Column(overflow="fold"), *heads, box=None, show_header=len(waves) > 1, pad_edge=False
    )
    for label, name in chances.items():
        if name != "undecided" or any(wave[name] for wave in waves):
            table.add_row(label, *(percent(wave[name], wave["margin"]) for wave in waves))
    losses = {"Attacker loses (IPCs)": "attacker_loss", "Defender loses (IPCs)": "defender_loss"}
    for label, name in (means | losses).items():
        table.add_row(label, *(f"{abs(wave[name]):.1f}" for wave in waves))
    table.add_row("Swing (IPCs)", *(f"{wave['swing']:+z.1f}" for wave in waves))
    return table


def _by_number(survivors: list[Document]) -> Iterable[tuple[int, float, str]]:
    """For each number of units: its chance, and which they most likely are."""
    for number, group in groupby(survivors, key=lambda row: sum(row["units"].values())):
        rows = list(group)
        likeliest = army(max(rows, key=lambda row: row["chance"])["units"])
        yield number, sum(row["chance"] for row in rows), likeliest


def _histogram(
    title: str, rows: Iterable[tuple[int, float, str]], colour: str, console: Console
) -> Table:
    """Long tails are left out, and neighbouring rows are pooled until all fit."""
    rows = list(rows)
    likely = [index for index, row in enumerate(rows) if row[1] >= WORTH_A_ROW]
    rows = rows[likely[0] : likely[-1] + 1] if likely else rows
    wiped_out = [[rows.pop()]] if len(rows) > MOST_ROWS and not rows[-1][0] else []
    step = ceil(len(rows) / MOST_ROWS)
    pools = [rows[start : start + step] for start in range(0, len(rows), step)] + wiped_out
    chances = [sum(row[1] for row in pool) for pool in pools]
    # A side's ruin can dwarf all other rows, so there its bar runs off the scale.
    scale = max(chances[:-1] if wiped_out else chances)
    width = min(BAR_WIDTH, console.width // 4)
    numbers = (Column(head, justify="right", overflow="fold") for head in (f"\n{title}", ""))
    table = Table(*numbers, *(Column(overflow="fold") for _ in range(2)), box=None, pad_edge=False)
    for pool, chance in zip(pools, chances, strict=True):
        ends = sorted({pool[0][0], pool[-1][0]})
        bar: Bar | str = Bar(scale, 0, chance, width=width, color=colour)
        if console.options.ascii_only:
            bar = "#" * round(width * min(chance / scale, 1))
        likeliest = max(pool, key=lambda row: row[1])[2]
        table.add_row("-".join(map(str, ends)), percent(chance), bar, likeliest)
    return table
