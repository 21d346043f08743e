"""Combat moves listed by target: a space on one line, and under it who comes from where."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from fieldpost.referee import limits
from fieldpost.referee.notation import claims
from fieldpost.referee.notation.claims import Claim
from fieldpost.referee.notation.names import NUMBER, is_space, read_space
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.notation.remarks import names_a_unit
from fieldpost.referee.notation.spelling import note
from fieldpost.referee.notation.statements import read_units
from fieldpost.referee.notation.text import quoted
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.orders import Lot, Move
from fieldpost.referee.rules import Rules
from fieldpost.referee.state import Phase
from fieldpost.refusal import Refusal, Unreadable

_RAID = r"sbr|(?:strategic )?(?:bombing raid|bombing|raid)"
_TARGET = re.compile(
    rf"(?:(?:(?P<raid>{_RAID}|bomb)|attack(?:ing)?|target|blitz(?:ing)?|landing"
    r"|amphibious(?: assault| attack| landing)?)(?: on| in| of| at| against|:)? )?"
    rf"(?P<name>[^:,]{{1,40}}?)(?:(?:[:,]| -)? (?P<bombed>{_RAID}))?[:.]?"
    rf"(?:(?:: ?| (?=w/|with ))(?P<rest>(?:w/|with |{NUMBER}).*))?",
    re.I,
)
_FROM = re.compile(r" from |(?<![a-z])f/", re.I)
_TO = re.compile(r" to |>| at ", re.I)
_SIDE = re.compile(
    r"(?:^|(?:,? vs?\.?| versus|[,;])? )(a|att|attackers?|d|def|defenders?): ?", re.I
)
_VERSUS = re.compile(r"(?:vs?\.?|versus)(?:$| (?=(?:d|def|defenders?):))", re.I)
_NEXT_GROUP = re.compile(r"(?:[,;]| and| [+&]) ?(?=w/|[0-9]+ ?[a-z])| (?=w/)", re.I)


@dataclass(frozen=True)
class Target(Claim):
    """The line that names a target. Something must stand under it."""

    space: str

    def mismatch(self, game: object) -> None:
        return None


class TargetReader:
    """Remembers the target that the next line stands under."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._space: str | None = None
        self._raid = False
        self._unreadable = False
        """The target has been refused. The lines under it are not to be blamed for that."""
        self.last_destination: str | None = None

    def read(self, text: str, remarks: list[str]) -> list[Move | Claim] | None:
        """None for a line of any other form. Takes the defenders out of the remarks."""
        if versus := _VERSUS.match(text):
            return self._totals(rest) if (rest := text[versus.end() :]) else []
        source = _FROM.search(text)
        if source and _TO.search(text, source.end()):
            return None
        if _SIDE.match(text):
            return self._totals(text)
        found = _TARGET.fullmatch(text)
        if found and self._is_target(found, bool(source)):
            self._space, self._unreadable, self.last_destination = None, True, None
            self._space = space = read_space(self._rules, found["name"])
            self._unreadable, self._raid = False, bool(found["raid"] or found["bombed"])
            moves = self._moves(found["rest"]) if found["rest"] else []
            return [Target(space), *self._defenders(space, remarks), *moves]
        if (self._space or self._unreadable) and (source or _bombards(text)) and ":" not in text:
            return self._moves(text)
        return None

    def _is_target(self, found: re.Match[str], has_source: bool) -> bool:
        name = found["name"]
        if _FROM.search(name) or (found["rest"] and not has_source):
            return False
        if is_space(self._rules, name):
            return True
        other_order = re.search(r"(?i)\b(resigns?|phase|is|first|in|to|ool|cancel|keep|me)\b", name)
        return not (other_order or name[0].isdigit() or names_a_unit(name) or name.count(" ") > 3)

    def _defenders(self, space: str, remarks: list[str]) -> list[Claim]:
        for words in remarks[:2]:
            try:
                units = read_units(self._rules, re.sub(r"(?i)^(?:d ?:|vs\.?) ?", "", words))
            except Refusal:
                continue
            remarks.remove(words)
            return [claims.Defenders(space, units)]
        return []

    def _totals(self, text: str) -> list[Move | Claim]:
        space, parts = self.last_destination or self._space, _SIDE.split(text, maxsplit=2)[1:]
        if self._unreadable:
            return []
        if not space:
            raise Unreadable("order", "Totals stand under the moves that they add up.")
        totals: list[Move | Claim] = []
        for side, army in zip(parts[::2], parts[1::2], strict=True):
            claim = claims.Attackers if side[0] in "aA" else claims.Defenders
            try:
                totals.append(claim(space, read_units(self._rules, army.removesuffix(" vs"))))
            except Refusal as refusal:
                note(f"The total {quoted(army)} was not checked. {refusal.message}")
        return totals

    def follow(self, move: Move) -> None:
        """A move written out in full. Under a target it may be one leg of the way there."""
        if not self._space:
            self.last_destination = move.destination

    def _moves(self, text: str) -> list[Move | Claim]:
        if _bombards(text):
            note(f"{quoted(text)} moves nothing: each ship that may bombard does so unasked.")
            return []
        moves: list[Move | Claim] = []
        for group in _groups(text):
            move = self._move(group)
            moves += [] if self._unreadable else self._legs(move)
        return moves

    def _move(self, text: str) -> Move:
        text = re.sub(r"(?i)^with ", "", text.rstrip(" ,;."))
        text = re.sub(
            r"(?i),? (?:(?:blitz\w* )?(?:via|through|thru)|blitz(?:ing)?) ", " via ", text
        )
        text = re.sub(r"(?i),? blitz(?:ing)?$", "", text)
        text = re.sub(rf"(?i),? (?:{_RAID})$", " bombing", text)
        text = re.sub(r"(?i),? escort$", " escorting", text)
        mission = re.search(r"(?i) (?:(?:[a-z]+-)?bombing|escorting)(?= via |$)", text)
        if mission:
            text = text[: mission.start()] + text[mission.end() :]
        # Under a target that was refused, any will do to find the line's own faults.
        target = self._space or next(iter(self._rules.board.spaces))
        line = f"{text} to {target}{mission[0] if mission else ''}"
        order = read_order(self._rules, line, Phase.COMBAT_MOVEMENT)
        if not isinstance(order, Move):
            raise Unreadable("order", f"{quoted(text)} is not a move such as `w/3 inf f/ Russia`.")
        return order

    def _legs(self, move: Move) -> list[Move]:
        board, types = self._rules.board, self._rules.units
        if self._raid and not move.mission:
            escorts = tuple(lot for lot in move.units if types[lot.kind].lands_on_decks)
            bombers = tuple(lot for lot in move.units if lot not in escorts)
            flights = (
                replace(move, units=bombers, mission="bombing"),
                replace(move, units=escorts, mission="escorting"),
            )
            return [flight for flight in flights if flight.units]
        ashore = not board[move.origin].sea and not board[move.destination].sea
        troops = all(types[lot.kind].domain == "land" for lot in move.units)
        if not (ashore and troops and move.via and all(board[zone].sea for zone in move.via)):
            return [move]
        first, last = move.via[0], move.via[-1]
        legs = [Move(move.units, move.origin, first), Move(move.units, last, move.destination)]
        if first != last:
            legs.insert(1, Move((Lot(1, "trn", cargo=move.units),), first, last, move.via[1:-1]))
        note(f"The landing was read as {', then '.join(f'`{write_order(m)}`' for m in legs)}.")
        return legs


def _bombards(text: str) -> bool:
    moves_too = re.search(r"(?i)\b(?:no|not|don't|and)\b|,", text)
    return not moves_too and bool(re.search(r"(?i)\b(?:bombard|shore shot)", text))


def _groups(text: str) -> list[str]:
    """`2 inf, 1 art f/ A, 1 arm f/ B` has two, each with its origin."""
    if len(_FROM.findall(text)) < 2 or len(text) > limits.SHORT_ORDER_CHARACTERS:
        return [text]
    groups, start = [], 0
    for separator in _NEXT_GROUP.finditer(text):
        if _FROM.search(text, start, separator.start()):
            groups.append(text[start : separator.start()])
            start = separator.end()
    return [*groups, text[start:]]
