"""What each province is worth, and what the others are likely to do about it."""

from collections import Counter
from dataclasses import dataclass
from math import exp, prod
from random import Random

from fieldpost.allied import pieces, position
from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.bot.allied.survey import Survey
from fieldpost.bot.allied.temper import Temper


@dataclass(frozen=True)
class Threat:
    """To a province, were it ours."""

    sources: dict[str, int]
    """The armies that can reach it, by where they are."""
    most: float
    chance: float
    """That anyone comes."""

    def risk(self, defence: float) -> float:
        return self.chance * (1 - defence / self.most) if defence < self.most else 0


@dataclass(frozen=True)
class Garrison:
    """The defence that an attack will meet."""

    least: int
    likely: float
    most: int

    def falls(self, attack: float) -> float:
        """The chance."""
        if attack > self.most or attack <= self.least:
            return float(attack > self.most)
        spread = 0.3 + 0.08 * (self.most - self.least)
        return 1 / (1 + exp((self.likely + 0.5 - attack) / spread))


class Outlook:
    def __init__(self, survey: Survey, temper: Temper, random: Random) -> None:
        self.survey, self.temper = survey, temper
        self.horizon = min(temper.patience, survey.rounds_left)
        self.worth = {
            code: self._worth(code) * (1 + temper.whim * random.uniform(-1, 1))
            for code in PROVINCES
        }
        """Of keeping a province, or of taking it."""
        self.threats = self._threats()
        self.garrisons = {code: self._garrison(code) for code in survey.foreign}
        self.overlooked = {code for code in survey.foreign if random.random() < temper.overlooks}

    def contents(self, code: str) -> float:
        """What a conquest destroys."""
        province = self.survey.provinces[code]
        civilians = position.industry_of(code, province) + position.nutrition_of(code, province) / 2
        buildings = sum(pieces.PRICES[building] + 2 for building in province.buildings)
        return (2 * civilians + buildings) * min(1, self.survey.rounds_left / 3)

    def _worth(self, code: str) -> float:
        survey, temper, field = self.survey, self.temper, PROVINCES[code]
        owner = survey.provinces[code].owner
        points = temper.land * (1 + survey.points(code)) / 2 * (1 + 0.5 * survey.reckoning_near)
        soil = field.cities * (1 + max(field.industry, field.nutrition / 2)) * self.horizon / 6
        seat = survey.rows.get(owner or "")
        actions = pieces.CAPITAL_ACTIONS * self.horizon * 0.7
        home = actions * (code == survey.me.capital)
        if owner == survey.seat:
            # Rivals want its capital more than any other province.
            return (points + soil + home + self.contents(code)) * (1.6 if home else 1)
        if seat is None:
            return points + soil + home
        harm = self.contents(code) + actions * (code == seat.capital)
        nearness = seat.provinces / survey.settings.winning_provinces
        leading = temper.envy * (owner == survey.rivals[0]) * (0.5 + 3 * nearness**3)
        return points + soil + home + temper.spite * (harm + leading * points)

    def _threats(self) -> dict[str, Threat]:
        survey = self.survey
        reach: dict[str, list[tuple[str, str, int, float]]] = {code: [] for code in PROVINCES}
        for code in FIELDS:
            held = survey.provinces.get(code) or survey.seas[code]
            if held.owner in (None, survey.seat) or not held.armies:
                continue
            assert held.owner
            targets = self._targets(code, held.owner)
            armies = held.armies + (getattr(held, "bonus", "") == "Artillery")
            for target in targets:
                reach[target].append((held.owner, code, armies, len(targets) ** -0.5))
        return {code: self._threat(code, stacks) for code, stacks in reach.items()}

    def _targets(self, code: str, owner: str) -> list[str]:
        """Of a rival's armies. Its own provinces are left out."""
        provinces, seas = self.survey.provinces, self.survey.seas
        if code in SEAS:
            between = [sea for sea in SEAS[code].seas if seas[sea].owner in (None, owner)]
        elif provinces[code].bonus == "Railroads":
            between = [one for one in PROVINCES[code].land if provinces[one].owner == owner]
        else:
            between = []
        near = {target for one in (code, *between) for target in FIELDS[one].land}
        return [target for target in near if provinces[target].owner != owner]

    def _threat(self, code: str, stacks: list[tuple[str, str, int, float]]) -> Threat:
        by_player = Counter[str]()
        for owner, _, armies, _ in stacks:
            by_player[owner] += armies
        calm = prod(1 - self.temper.caution * focus for *_, focus in stacks)
        sources = {start: armies for _, start, armies, _ in stacks}
        return Threat(sources, max(by_player.values(), default=0), 1 - calm)

    def _garrison(self, code: str) -> Garrison:
        survey = self.survey
        province = survey.provinces[code]
        if not (row := survey.rows.get(province.owner or "")):
            return Garrison(province.armies, province.armies, province.armies)
        affordable = (row.industry + row.production) // pieces.PRICES["army"]
        recruits = min(affordable, province.buildings.count("barracks"))
        near = (survey.provinces[one] for one in PROVINCES[code].land)
        relief = sum(one.armies for one in near if one.owner == province.owner)
        hired = survey.settings.capital_defence * (province.bonus == "Mercenaries")
        walls = survey.walls(code)
        likely = self.temper.stay * (province.armies + recruits) + self.temper.relief * relief
        likely += walls + hired / 2
        return Garrison(walls, likely, walls + province.armies + recruits + relief + hired)

    def held(self, code: str, strength: float) -> float:
        """The worth of a round that ends with this much of its strength in a province."""
        if (garrison := self.garrisons.get(code)) is None:
            return -self.worth[code] * self.threats[code].risk(strength + self.survey.walls(code))
        if not strength:
            return 0
        left = max(1, strength - garrison.likely)
        kept = 1 - self.temper.foresight * self.threats[code].risk(left)
        # Walls and neutrals take armies without costing a rival any.
        lost = min(strength, garrison.likely)
        cost = self.temper.blood * lost + min(lost, garrison.least) * self.temper.army / 2
        return garrison.falls(strength) * self.worth[code] * kept - cost
