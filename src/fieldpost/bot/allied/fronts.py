"""How far each field lies from the provinces that are worth attacking."""

from heapq import heapify, heappop, heappush

from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.bot.allied.plan import Plan

FAR = 9.0
_WITHOUT_A_FLEET = 2.5


def distances(plan: Plan) -> dict[str, float]:
    """In rounds, for an army. A poor or strong province counts as farther than it is."""
    survey, outlook = plan.survey, plan.outlook
    appeal = {c: outlook.worth[c] / (2 + one.likely) for c, one in outlook.garrisons.items()}
    best = max(appeal.values(), default=0) or 1
    queue = [(2 * (1 - one / best), code) for code, one in appeal.items()]
    heapify(queue)
    found: dict[str, float] = {}
    while queue:
        distance, code = heappop(queue)
        if code in found:
            continue
        found[code] = distance
        near = survey.neighbours(code) if code in PROVINCES else SEAS[code].land
        for start in near:
            if start in plan.provinces:
                heappush(queue, (distance + _march(plan, start, code), start))
        if code not in plan.provinces:
            for start in FIELDS[code].seas:
                heappush(queue, (distance + 1 + 2 * survey.hostile(start), start))
    return {code: min(found.get(code, FAR), FAR) for code in FIELDS}


def _march(plan: Plan, start: str, end: str) -> float:
    if end in PROVINCES:
        return 1
    harbor = "harbor" in plan.provinces[start].buildings
    fleet = any(ship.sea == end and not ship.manned for ship in plan.ships)
    return 1.5 if harbor or fleet else 1.5 + _WITHOUT_A_FLEET
