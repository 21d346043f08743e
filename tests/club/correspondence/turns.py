"""Germany's first turn in Europe, in lines that are legal whatever the dice."""

PRE_COMBAT = (
    "Germany turn 1 / Purchases: 5 inf / Combat movement: / "
    "4 inf, 1 art from Poland to Baltic States / 3 inf, 1 arm from Hungary to Bessarabia"
)
END = "Non-combat moves: / 2 inf from Germany to Poland / Placing: 5 inf in Germany / Done"
TURN = f"{PRE_COMBAT} / {END}"
SECRET = "OOL Bessarabia = arm, inf"
