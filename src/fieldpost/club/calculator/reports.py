"""Asking the service a form's question, and putting its answer into words and charts."""

from typing import Any

from django.http import HttpRequest

from fieldpost.club.calculator import armies, questions, service
from fieldpost.club.calculator.drafts import Draft
from fieldpost.club.calculator.forms import BattleForm
from fieldpost.club.calculator.lanes import NotYet
from fieldpost.club.calculator.questions import Battle, Left, Raid
from fieldpost.club.calculator.spreads import Spread, spread
from fieldpost.club.charts.bars import Bar, Shares
from fieldpost.odds.clash import Clash
from fieldpost.odds.documents import Document
from fieldpost.odds.wording import CERTAIN, army, percent
from fieldpost.refusal import Refusal

Report = dict[str, Any]

OUTCOMES = (
    ("attacker_wins", "Win", "red"),
    ("both_destroyed", "Both destroyed", "dark"),
    ("undecided", "Undecided", "pale"),
    ("defender_wins", "Loss", "blue"),
)
CHANCES = (*(name for name, _, _ in OUTCOMES), "takes")
USUAL_AIMS = ("70", "80", "90", "95")
MOST_IN_AN_ORDINARY_RAID = 40


def report(request: HttpRequest, form: BattleForm) -> Report:
    """Raises `Refusal`, which may be `NotYet`."""
    question = form.question()
    if isinstance(question, Raid):
        return _raid(request, question, form.draft)
    clashes = question.check()
    waves = service.ask(request, questions.battle_odds, question, large=service.is_large(clashes))
    odds = waves[-1]
    found = _worded(odds) | {
        "shares": _shares(odds),
        "spreads": _survivors(odds, "Attackers left" + " of the last wave" * (len(waves) > 1)),
        "waves": [_worded(wave) for wave in waves] if len(waves) > 1 else [],
        "idle_ships": _idle_ships(form.draft, clashes[0]),
        "aims": [(aim, form.draft.but(cheapest=aim).address) for aim in USUAL_AIMS],
    }
    if aim := form.cleaned_data["cheapest"]:
        found["cheapest"] = _cheapest(request, question, aim / 100, form.draft)
    return found


def _worded(odds: Document) -> Report:
    margin = odds.get("margin", 0)
    chances = {name: percent(odds[name], margin) for name in CHANCES if name in odds}
    return odds | chances | {"swing": f"{odds['swing']:+z.1f}", "points": margin * 100}


def _shares(odds: Document) -> Shares:
    def words(name: str) -> str:
        worth_saying = name.endswith("_wins") or odds[name] > CERTAIN
        return percent(odds[name], odds["margin"]) if worth_saying else ""

    return Shares([Bar(label, odds[name], words(name), tone) for name, label, tone in OUTCOMES])


def _survivors(odds: Document, ours: str, theirs: str = "Defenders left") -> list[Spread]:
    sides = (ours, odds["attacker_survivors"], "red"), (theirs, odds["defender_survivors"], "blue")
    return [
        spread(title, "Units", outcomes, tone, odds.get("margin", 0))
        for title, outcomes, tone in sides
        if any(left.number for left in outcomes)
    ]


def _idle_ships(draft: Draft, clash: Clash) -> dict[str, int] | None:
    listed, firing = armies.counts(draft.lots("bombard") or ()).total(), len(clash.bombardment)
    return {"listed": listed, "firing": firing} if firing < listed else None


def _cheapest(request: HttpRequest, battle: Battle, chance: float, draft: Draft) -> Report:
    try:
        odds = service.ask(
            request, questions.cheapest_force, battle, chance, large=True, briefly=True
        )
    except NotYet as delay:
        return {"delay": delay.message}
    except Refusal as refusal:
        return {"refused": refusal.message}
    if not odds["force"]:
        return {"refused": "Not even the whole force does that well."}
    lots = draft.lots("attacker") or []
    part = armies.with_counts(lots, dict.fromkeys(armies.counts(lots), 0) | odds["force"])
    ashore = any(draft.rules.units[lot.kind].domain == "land" for lot in part)
    adopted = draft.but(attacker=armies.write(part), bombard=draft["bombard"] * ashore, cheapest="")
    spare = armies.counts(lots) - armies.counts(part)
    return _worded(odds) | {
        "units": army(odds["force"]),
        "spare": army(spare) if spare else "",
        "address": adopted.address,
    }


def _raid(request: HttpRequest, raid: Raid, draft: Draft) -> Report:
    large = raid.check() > MOST_IN_AN_ORDINARY_RAID
    odds = service.ask(request, questions.raid_odds, raid, large=large)
    cash = draft.rules.raids.effect == "cash"
    title, counted = ("IPCs destroyed", "IPCs") if cash else ("Damage done", "Damage")
    harm = [Left(amount, chance, "") for amount, chance in enumerate(odds["harm"])]
    sent = armies.counts(draft.lots("attacker") or ()).total()
    unharmed = sum(left.chance for left in odds["attacker_survivors"] if left.number == sent)
    return _worded(odds) | {
        "harm_title": title,
        "all_return": percent(unharmed),
        "spreads": [
            spread(title, counted, harm, "dark", 0),
            *_survivors(odds, "Raiders left", "Interceptors left"),
        ],
    }
