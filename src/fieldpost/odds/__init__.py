from fieldpost.odds import exact, limits
from fieldpost.odds.clash import Tactics
from fieldpost.odds.questions import *
from fieldpost.referee.notation.skirmishes import read_skirmish, read_loss_order
def battle_odds(attacker, defender, edition="revised", sea=False, low_luck=False, attacker_losses=None, defender_losses=None, bombard=None, rounds=None):
    rules = rules_named(edition, (), low_luck=low_luck)
    s = read_skirmish(rules, attacker, defender, sea=sea, bombard=bombard or "")
    t = Tactics(read_loss_order(rules, attacker_losses) if attacker_losses else (), read_loss_order(rules, defender_losses) if defender_losses else (), rounds=rounds)
    c = clash_of(s, t); limits.check(c)
    return exact.solve([c])[0]
