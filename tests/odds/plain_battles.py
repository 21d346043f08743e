"""Random battles in the form of `reference.jsonl`, and within its conventions."""

from random import Random

from fieldpost.odds import battle_odds
from fieldpost.odds.questions import Terms

USUAL_ORDERS = {
    "land": ("inf, art, arm, ftr, bmb", "inf, art, bmb, arm, ftr"),
    "classic": ("trn, sub, ftr, bmb, ac, bb", "trn, sub, ftr, ac, bb"),
    "europe": ("trn, sub, ftr, des, bmb, ac, bb", "trn, sub, des, ftr, ac, bb"),
    "revised": ("trn, sub, ftr, des, bmb, ac, bb", "trn, sub, des, ftr, ac, bb"),
    "aa50": ("sub, des, ftr, cru, bmb, ac, bb", "sub, des, ac, cru, ftr, bb, trn"),
}


def plain_battle(random: Random, edition: str, *, sea: bool, shuffled: bool) -> dict:
    units = Terms(edition).rules().units
    battle = {"edition": edition, "sea": sea}
    battle["dice"] = "low-luck" if random.random() < 0.2 else "standard"
    orders = USUAL_ORDERS[edition if sea else "land"]
    for side, order in zip(("attacker", "defender"), orders, strict=True):
        kinds = [kind for kind in order.split(", ") if kind in units]
        present = random.sample(kinds, random.randint(1, len(kinds)))
        battle[side] = ", ".join(f"{random.randint(1, 3 if sea else 6)} {k}" for k in present)
        battle[f"{side}_losses"] = ", ".join(
            random.sample(kinds, len(kinds)) if shuffled else kinds
        )
    if random.random() < 0.25:
        battle["rounds"] = random.randint(1, 3)
    if not sea and random.random() < 0.5:
        battle["defender"] += ", 1 aa"
    if not sea and "inf" in battle["attacker"] and edition != "europe" and random.random() < 0.4:
        ships = ["bb", "cru"] if edition == "aa50" else ["bb"]
        battle["bombard"] = ", ".join(f"{random.randint(1, 2)} {ship}" for ship in ships)
    return battle


def odds_of(battle: dict):
    terms = ("edition", "sea", "attacker_losses", "defender_losses", "bombard", "rounds")
    return battle_odds(
        battle["attacker"],
        battle["defender"],
        low_luck=battle["dice"] == "low-luck",
        **{term: battle.get(term) for term in terms},
    )
