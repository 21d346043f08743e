from collections.abc import Iterator

from fieldpost.house_rules import Game, HouseRule, economy
from fieldpost.house_rules.china import GROUP
from fieldpost.house_rules.china.china_communists import CPC, KMT
from fieldpost.referee.rules import Rules

RULE = HouseRule(
    "kmt-aid",
    "Aid to China",
    GROUP,
    "China collects 1 IPC a turn for each of the USA, the USSR and Germany, and may buy land units "
    "and aircraft.",
    """
    The bank pays, for each of the three that holds its capital. China may save. It buys at list
    prices, and no ships or buildings. What it buys needs no factory and may join any number of
    other units, but goes only into a territory that China has held since the turn began. It keeps
    within China's bounds like the rest. `mech` and `fb` are for powers with a factory, and so not
    for China.
    """,
)
DONORS = ("USA", "USSR", "Germany")


@RULE.changes
def open_a_treasury(rules: Rules) -> Rules:
    return rules.with_militia(KMT, buys=True)


@RULE.at(economy.most_for_sale)
def only_with_a_factory(game: Game, kind: str) -> int | None:
    return 0 if game.mover in (KMT, CPC) and kind in ("mech", "fb") else None


@RULE.at(economy.takings)
def aid(game: Game, power: str) -> Iterator[economy.Takings]:
    for donor in DONORS:
        recipient = CPC if donor == "USSR" and game.state.feuds.get(KMT) == CPC else KMT
        if power == recipient and game.holds_capital(donor):
            yield economy.Takings(f"aid from {donor}", 1)
