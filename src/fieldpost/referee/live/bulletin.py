"""The club's report of a turn: its three parts, and the position that they lead to."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from fieldpost.dice.renewal import announces_renewal
from fieldpost.referee.game import Game
from fieldpost.referee.live.asking import asked_of
from fieldpost.referee.live.entries import ends_turn
from fieldpost.referee.live.stored import Stored, entries_of
from fieldpost.referee.live.view import PowerView, View
from fieldpost.referee.report import status
from fieldpost.referee.state import Phase
from fieldpost.referee.units import army_text, forces_of
from fieldpost.tables import Bulletin, Chart, Entry, Passage

_LABELS = {Phase.BID: "", Phase.COMBAT: "", Phase.INCOME: "Income:"}
_BLOW_BY_BLOW = ("Fired", "Lost", "Damaged")


def part_of(phase: Phase) -> str:
    if phase is Phase.BID:
        return "before the first turn"
    if phase is Phase.COMBAT:
        return "combat"
    return "pre-combat" if phase.before(Phase.COMBAT) else "end of turn"


def bulletin_of(
    game: Game, stored: Stored, view: View, told: Sequence[Entry], untold: Sequence[Entry]
) -> Bulletin:
    unsettled = entries_of(stored.submissions)
    turn_ended = any(map(ends_turn, untold))
    # By the club's custom the end of a turn is sent with all that led to it.
    first = untold[0].chapter if turn_ended else None
    recalled = [_in_brief(entry) for entry in told if entry.chapter == first]
    news = list(_news([*recalled, *untold, *unsettled]))
    if any(entry.report for entry in unsettled) and not view.over:
        news.append(Passage(f"{unsettled[-1].seat} may still change the last of these orders."))
    return Bulletin(
        news=tuple(news),
        asked=tuple(asked_of(game, view, unsettled)),
        position=tuple(_position(game, view)),
        own_orders=(*(order.text for order in view.standing), *view.secrets),
        chart=_chart(game),
        turn_ended=turn_ended,
        interrupted=bool(view.kept and view.kept.stopped_by),
    )


def _in_brief(entry: Entry) -> Entry:
    """Without the dice, which have been sent already."""
    events = [event["event"] for event in entry.events if event["event"] != "TurnBegan"]
    if len(events) != len(entry.report):
        return entry
    said = zip(entry.report, events, strict=True)
    report = tuple(sentence for sentence, event in said if event not in _BLOW_BY_BLOW)
    return replace(entry, report=report)


def _news(entries: Sequence[Entry]) -> Iterator[Passage]:
    telling = (entry for entry in entries if entry.report or ends_turn(entry))
    for (chapter, part), within in groupby(telling, _place):
        lines = [
            line
            for label, same in groupby(within, _label)
            for line in _section(label, [said for entry in same for said in entry.report])
        ]
        yield Passage("", tuple(lines) or ("Nothing more.",), heading=f"{chapter}: {part}")


def _place(entry: Entry) -> tuple[str, str]:
    return entry.chapter, part_of(Phase(entry.section))


def _label(entry: Entry) -> str:
    """Corrections, renewals and standing orders belong to no phase, whenever they come."""
    if entry.correction or announces_renewal(entry.lines):
        return ""
    if not entry.events:
        return "Special instructions:"
    phase = Phase(entry.section)
    return _LABELS.get(phase, f"{phase.heading}:")


def _section(label: str, sentences: list[str]) -> list[str]:
    if sentences and label:
        return [label, *(f"  {sentence}" for sentence in sentences)]
    lines: list[str] = []
    for sentence in sentences:
        if lines and sentence.startswith("Battle in "):
            lines.append("")
        blow = sentence.startswith(("Round ", "Lost:", "Damaged:", "Shot down:", "Sunk "))
        lines.append("  " * blow + sentence)
    return lines


def _position(game: Game, view: View) -> Iterator[Passage]:
    playing = [power for power in view.powers if power.plays]
    width = max(8, *(len(power.name) for power in playing))
    accounts = [f"{'':{width}} Income  Cash"]
    for power in playing:
        extras = [*power.technology, *power.perks]
        if power.reserve:
            extras.append(f"to place: {army_text(power.reserve)}")
        accounts.append(
            f"{power.name:{width}} {power.income:6} {power.cash:5}  {', '.join(extras)}"
        )
    yield Passage(" ".join(view.standings), tuple(accounts), heading="Income and cash")
    if game.rules.house and (incomes := tuple(_incomes(playing))):
        yield Passage("", incomes, heading="The next incomes, as things stand")
    if view.house_status:
        yield Passage("", tuple(view.house_status), heading="House rules")
    for power in view.powers:
        units = tuple(_units_on_board(game, power.name))
        if not power.plays and not units:
            continue
        held = sorted(name for name, space in view.spaces.items() if space.owner == power.name)
        yield Passage(
            f"Holds {', '.join(held) or 'nothing'}".removesuffix(".") + ".",
            units,
            heading=f"{power.name}: territories and units on board",
        )
    if view.public_orders:
        orders = tuple(order.text for order in view.public_orders)
        yield Passage("", orders, heading="Special instructions that are not secret")


def _incomes(powers: Sequence[PowerView]) -> Iterator[str]:
    for power in (power for power in powers if len(power.takings) > 1):
        yield f"{power.name}:"
        for line in power.takings:
            yield f"  {line.estimate or f'{line.cash:+}':>3} {line.reason}"


def _units_on_board(game: Game, power: str) -> Iterator[str]:
    for space in sorted(game.state.units, key=lambda name: (game.board[name].sea, name)):
        if army := forces_of(game.units_in(space)).get(power):
            damage = game.state.damage.get(space) if game.state.owners.get(space) == power else 0
            yield f"{space}: {army_text(army)}" + (f" ({damage} damage)" if damage else "")


def _chart(game: Game) -> Chart:
    spaces = game.board.spaces
    return Chart(
        game.board.name,
        {name: game.state.owners.get(name) for name in spaces},
        {name: forces_of(game.units_in(name)) for name in spaces},
        dict(game.state.damage),
        status(game),
        {annex.name: annex.borders for annex in game.board.annexes},
    )
