"""What sets the levels apart. Worth is counted in industry, of which an army costs 5."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Temper:
    effort: float = 1
    """The share of its actions that it uses."""
    overlooks: float = 0
    """The share of the attacks open to it that it does not see in a round."""
    counts_points: bool = True
    """It escalates only when a Reckoning suits it."""
    whim: float = 0.2
    """How far a province's worth strays from round to round, so that it is hard to read."""
    land: float = 22
    """The worth of a point at each Reckoning."""
    spite: float = 0.5
    """What a rival's loss is worth, beside a gain of its own."""
    caution: float = 0.6
    """The chance that a stack with one place to attack does so."""
    patience: float = 7
    """The rounds over which an investment is counted."""
    army: float = 9
    """The worth of one more army at the front."""
    upkeep: float = 0.5
    """The share of an army's food that it counts against it."""
    step: float = 2
    """The worth of an army's step towards the front."""
    fleet: float = 6
    """The worth of one more fleet, beside the army that it takes aboard."""
    seaborne: float = 1.5
    """The steps that an army gains by being aboard."""
    blood: float = 2
    """What it costs to trade an army for a rival's."""
    academy: float = 2.2
    """The actions that it wants for each army that it can afford in a round."""
    action: float = 1.2
    """The worth of one more of those."""
    barracks: float = 0.8
    """The share of its income that it wants to be able to turn into armies."""
    factory: float = 0.9
    """The share of a factory's yield that it counts, since others need the space too."""
    harbor: float = 0.35
    """What a harbor yields for each army and each step that it saves."""
    shot: float = 0.7
    """The share of a bombarded building's price that it counts as gained."""
    larder: float = 1
    """The rounds of growth for which it wants food in hand."""
    envy: float = 1
    """How much more it wants the leader's provinces."""
    stay: float = 0.9
    """The share of a rival's armies and recruits that it expects to meet in their province."""
    relief: float = 0.2
    """The same, of their armies next to it."""
    foresight: float = 0.6
    """How far the risk of losing a conquest again puts it off."""
    exposure: float = 1
    """How much it shuns building where rivals can reach."""


STRONG = Temper()
EASY = Temper(
    effort=0.4,
    overlooks=0.8,
    counts_points=False,
    whim=0.6,
    caution=0.15,
    patience=4,
    seaborne=0,
    academy=1,
    barracks=0.4,
    factory=0,
    stay=0.6,
    relief=0,
    larder=2.5,
    envy=0,
)
