"""Random battles, with every term that a question can have."""

from random import Random

from fieldpost.odds.questions import Terms

EDITIONS = ("classic", "europe", "revised", "aa50")
FIGHTING_OPTIONS = {"revised": "lhtr", "aa50": "best-die-bombers"}


def random_battle(random: Random, edition: str, *, most: int = 3) -> tuple[str, str, dict]:
    """Two armies of up to `most` units of a kind, and the keywords for `battle_odds`."""
    terms = {"edition": edition, "sea": random.random() < 0.55, "low_luck": random.random() < 0.2}
    if edition in FIGHTING_OPTIONS and random.random() < 0.3:
        terms["options"] = FIGHTING_OPTIONS[edition]
    rules = Terms(**terms).rules()
    attacker = random_army(random, rules, terms["sea"], most)
    defender = random_army(random, rules, terms["sea"], most, rules.sides["Allies"][:2])
    if not terms["sea"] and random.random() < 0.5:
        defender += ", 1 aa"
    if not terms["sea"] and "inf" in attacker and random.random() < 0.4:
        terms["bombard"] = f"{random.randint(1, 3)} bb"
    for hand in ("attacker", "defender"):
        if rules.technologies and random.random() < 0.4:
            owner = random.choice(["", f"{rules.sides['Allies'][0]} " * (hand == "defender")])
            terms[f"{hand}_technology"] = owner + ", ".join(random.sample([*rules.technologies], 4))
        kinds = [kind for kind, traits in rules.units.items() if traits.fights]
        kinds += random.sample(kinds, 3)
        terms[f"{hand}_losses"] = ", ".join(random.sample(kinds, random.randint(0, len(kinds))))
    tactics = {
        "keep_land_unit": True,
        "rounds": random.randint(1, 3),
        "retreat_at": random.randint(1, 3),
        "retreat_aircraft": True,
        "attacker_submerges": True,
        "defender_submerges": True,
    }
    return attacker, defender, terms | {k: v for k, v in tactics.items() if random.random() < 0.2}


def random_army(random: Random, rules, sea: bool, most: int, powers=("Germany",)) -> str:
    domains = ("air", "sea" if sea else "land")
    kinds = [kind for kind, t in rules.units.items() if t.fights and t.domain in domains]
    kinds += ["sub", "sub"] if sea else ["inf"]
    lots = []
    for kind in random.sample(kinds, random.randint(1, 4)):
        marks = {"trn": " (1 inf)", "bb": " damaged" * (rules.units["bb"].hits > 1)}
        mark = marks.get(kind, "") * (random.random() < 0.3)
        lots.append(f"{random.choice(powers)} {random.randint(1, most)} {kind}{mark}")
    return ", ".join(lots)
