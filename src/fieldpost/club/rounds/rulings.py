"""What the Commander of Games may do in a simultaneous game, besides voiding it."""

from fieldpost.club import transactions
from fieldpost.club.games import rulings, turns
from fieldpost.club.games.models import Game
from fieldpost.club.mail.kinds import Kind
from fieldpost.club.members.models import Member
from fieldpost.club.rounds import endings, letters, replacing
from fieldpost.club.rounds.models import Departure, Sitting
from fieldpost.refusal import Refusal


def verdicts(sitting: Sitting) -> list[tuple[str, str, str]]:
    """Each with its value, its title and what it does."""
    game, found = sitting.game, []
    if game.stage == Game.Stage.RUNNING:
        found += [
            (desk.seat, f"Remove {desk.member}", f"{desk.seat} is offered to other members.")
            for desk in sitting.survivors()
        ]
        if game.has_begun:
            found.append(("end", "End it as it stands", "Places go by points, then provinces."))
    if game.stage != Game.Stage.VOID:
        found.append(("void", "Void the game", "Nobody wins, and it is not rated."))
    return found


@transactions.alone()
def rule(number: int, officer: Member, verdict: str, reason: str) -> None:
    game = rulings.open_case(number, officer, reason)
    sitting = game.sitting
    if verdict not in (value for value, _, _ in verdicts(sitting)):
        raise Refusal("ruling", "That ruling does not fit the game as it stands now.")
    if verdict == "void":
        rulings.void(number, officer, reason)
        return
    turns.require_running(game)
    if verdict == "end":
        endings.finish(sitting, sitting.table().places, Game.Ending.RULING, reason)
        rulings.record(game, officer, f"ended game {number} as it stood", reason)
        return
    (desk,) = (desk for desk in sitting.survivors() if desk.seat == verdict)
    member = desk.member
    replacing.remove(sitting, desk, Departure.Cause.RULING)
    words = f"{officer} has removed you from the game. The officers' log gives the reason."
    letters.tell(sitting, [member], "you have lost your seat", words, Kind.ESSENTIAL)
    rulings.record(game, officer, f"removed {member} from game {number}", reason)
