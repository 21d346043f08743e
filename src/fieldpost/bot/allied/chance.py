"""The level `random`: any orders that the rules would carry out."""

from random import Random

from fieldpost.allied.live.hand import HeldCard
from fieldpost.allied.live.view import View
from fieldpost.allied.preview import preview
from fieldpost.bot.allied.survey import known_state

_TRIED = 30


def random_orders(view: View, seat: str, random: Random) -> str:
    offers = [offer for offers in view.offers.values() for offer in offers]
    lines = [
        one.line for one in offers if not (one.obstacle or one.needs or one.kind == "demolish")
    ]
    lines = random.sample(lines, min(_TRIED, len(lines)))
    lines += (_played(card, random) for card in view.hand if random.random() < 0.5)
    state = known_state(view)
    # Taking out a line that fails can make another fail, such as the card that it was for.
    while lines:
        outcomes = preview(state, seat, "\n".join(lines)).lines
        sound = [lines[one.line - 1] for one in outcomes if one.status == "done"]
        if len(sound) == len(lines):
            break
        lines = sound
    return "\n".join(lines)


def _played(card: HeldCard, random: Random) -> str:
    needed = [blank for blank in card.blanks if blank.choices and not blank.optional]
    arguments = ", ".join(random.choice(blank.choices) for blank in needed)
    return f"card: {card.name} ({arguments})" if arguments else f"card: {card.name}"
