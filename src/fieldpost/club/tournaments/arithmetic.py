"""Who meets whom, and who leads a round robin. A player is a seed, counted from 1."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass


def knockout_rounds(players: int) -> int:
    return (players - 1).bit_length()


def first_round(players: int) -> list[tuple[int, int | None]]:
    """The standard bracket from top to bottom. None is a bye. Neighbours' winners meet next."""
    order = [1]
    while len(order) < players:
        order = [seed for better in order for seed in (better, 2 * len(order) + 1 - better)]
    pairs = zip(order[::2], order[1::2], strict=True)
    return [(better, worse if worse <= players else None) for better, worse in pairs]


def round_name(number: int, rounds: int) -> str:
    """Of one pairing in a knockout."""
    return {0: "final", 1: "semi-final", 2: "quarter-final"}.get(rounds - number, f"round {number}")


def round_robin(players: int) -> list[list[tuple[int, int]]]:
    """Rounds by the circle method. Each is named first as often as second, give or take one.

    An odd number sit in a circle. In each round one of them is the pivot, and the others pair off
    across it. The pivot rests, or meets the player who was left over.
    """
    circle = players if players % 2 else players - 1
    rounds = []
    for number in range(circle):
        pivot = (number + circle // 2 + 2) % circle  # So that seeds 1 and 2 meet last.
        pairs = []
        if circle < players:
            pairs.append((players, pivot + 1) if pivot % 2 else (pivot + 1, players))
        for step in range(1, circle // 2 + 1):
            ahead, behind = (pivot + step) % circle + 1, (pivot - step) % circle + 1
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        rounds.append(sorted(pairs, key=min))
    return rounds


@dataclass(frozen=True)
class Score:
    seed: int
    points: int
    among_equals: int
    """Wins against those with as many points."""
    beaten: int
    """The points of everyone they beat: the Sonneborn-Berger score."""


def table(players: int, wins: Iterable[tuple[int, int]], gone: Collection[int] = ()) -> list[Score]:
    """From the top, given each winner and loser. Those who are `gone` come last."""
    victims = defaultdict(list)
    for winner, loser in wins:
        victims[winner].append(loser)
    points = {seed: len(victims[seed]) for seed in range(1, players + 1)}
    scores = [
        Score(
            seed,
            own,
            sum(points[loser] == own and loser not in gone for loser in victims[seed]),
            sum(points[loser] for loser in victims[seed]),
        )
        for seed, own in points.items()
    ]
    return sorted(
        scores, key=lambda s: (s.seed in gone, -s.points, -s.among_equals, -s.beaten, s.seed)
    )
