"""Coverage-guided fuzzing of the record reader. It needs `atheris`, which is installed apart.

python -m tools.fuzz_notation -max_total_time=180 [CORPUS_FOLDER]
"""

import importlib
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "tests" / "referee" / "mailed_turn.txt"
HEAD, _, BODY = SAMPLE.read_text("utf-8").partition("\n\n")
SEEDS = (
    BODY,
    *BODY.split("\n\n"),
    "Combat:\nNorway: retreat after round 2 or with 3 units left to Germny\nSZ 6: OOL = trn, bb",
    "Combat moves:\nSBR on Germany\nw/1 bmb f/ UK\nSZ 5 (1 trn (2 inf))\n1 trn (empty) f/ SZ 6",
)


def check(data: bytes) -> None:
    """Any text gives a position or a refusal, and each order in it reads back as itself."""
    from fieldpost.referee import Refusal, replay
    from fieldpost.referee.editions import rules_for
    from fieldpost.referee.notation.body import BodyReader, Line
    from fieldpost.referee.notation.text import clean_lines, decode
    from fieldpost.referee.notation.writing import write_order
    from fieldpost.referee.orders import Bid, Keep, Order, Research
    from fieldpost.referee.state import Phase

    try:
        text = decode(data)
    except Refusal:
        return
    with suppress(Refusal):
        replay(text if text.startswith("Edition") else f"{HEAD}\n{text}")
    rules = rules_for("revised", ())
    for line in BodyReader(rules, Phase.COMBAT_MOVEMENT).read(clean_lines(text), onward=True):
        if isinstance(order := line.item, Order):
            bidder = order.power if isinstance(order, Bid | Keep) else None
            phase = Phase.RESEARCH if isinstance(order, Research) else Phase.PURCHASES
            again = BodyReader(rules, phase, bidder).read([(1, write_order(order))], exported=True)
            assert list(again) == [Line(1, order)], order


def main() -> None:
    atheris = importlib.import_module("atheris")
    with atheris.instrument_imports(include=["fieldpost.referee.notation"]):
        importlib.import_module("fieldpost.referee.records")
    with tempfile.TemporaryDirectory() as seeds:
        for number, seed in enumerate((f"{HEAD}\n{BODY}", *SEEDS)):
            Path(seeds, str(number)).write_text(seed, "utf-8")
        atheris.Setup([*sys.argv, "-timeout=20", seeds], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
