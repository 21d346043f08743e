"""Orders for the USSR's first turn that are legal whatever the dice."""

ATTACK = """
Purchases: 4 inf
Combat movement:
  3 inf from Archangel to West Russia
  3 inf from Russia to West Russia
  3 inf from Karelia S.S.R. to West Russia
Combat:
"""
"""Locks the moves and rolls nothing. Under low luck, the battle outlasts its first round."""

FIGHT = "West Russia: fight"
