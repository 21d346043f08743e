"""How far each field lies from the provinces that are worth attacking."""

from heapq import heapify, heappop, heappush

from fieldpost.allied.board import FIELDS, PROVINCES, SEAS
from fieldpost.bot.allied.plan import Plan

FAR = 9.0
_BOARDING = 1.5
_LONGEST_WAIT = 2.5
"""For a fleet."""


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
    province = plan.provinces[start]
    berths = sum(ship.sea == end and not ship.manned for ship in plan.ships)
    if not (berths := berths + province.buildings.count("harbor")):
        return _BOARDING + _LONGEST_WAIT
    return _BOARDING + min(_LONGEST_WAIT, max(0, province.armies - berths) / berths / 2)
