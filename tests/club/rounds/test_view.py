import pytest

from fieldpost.allied.cards import CARDS


def offered(view):
    return [offer for offers in view["offers"].values() for offer in offers]


def test_what_is_offered_can_be_done(table, red):
    offers = offered(table.state(red)["view"])
    fleet = next(one for one in offers if one["thing"] == "fleet" and one["kind"] == "create")
    port, sea = fleet["route"]
    table.do(red, text=f"{fleet['line']}\n* Barracks {port}\n* N {port}")
    table.all_ready()
    table.rig("Red", hand=["Parachute Troops", "Stealth Bomber", "Year of the Logistician"])
    offers = offered(table.state(red)["view"])
    assert {f"A {port}-{sea}", f"* A {port}", f"N-I {port}"} <= {one["line"] for one in offers}
    assert {one["needs"] for one in offers} >= {"", "Parachute Troops", "Stealth Bomber"}
    now = table.game.sitting.table()
    for offer in offers:
        boards = offer["thing"] == "army" and offer["route"][-1:] not in ([], [sea])
        if not (boards and offer["route"][-1] in now.stored.state.seas):
            card = f"\ncard: {offer['needs']}" if offer["needs"] else ""
            first = now.preview("Red", offer["line"] + card, {}).lines[0]
            assert (first.status == "done") == (not offer["obstacle"]), (offer, first)


def test_every_cards_form_writes_a_line_that_is_read(under_way, red):
    laid = {"card": "Plague", "user": "Blue", "field": under_way.home("Red")}
    under_way.rig("Red", hand=sorted(CARDS), facing=[laid])
    view, now = under_way.state(red)["view"], under_way.game.sitting.table()
    assert [(one["name"], one["user"]) for one in view["laid"]] == [("Plague", "Blue")]
    for card in view["hand"]:
        blanks = [one for one in card["blanks"] if one["joiner"] != "-"]
        if len(blanks) == len(card["blanks"]):
            arguments = ", ".join(one["choices"][0] for one in blanks)
            (line,) = now.preview("Red", f"card: {card['name']} ({arguments})", {}).lines
            assert line.status != "rejected", line


def test_the_report_has_battles_and_arrows(under_way, red, onlooker):
    offers = offered(under_way.state(red)["view"])
    attack = next(o for o in offers if o["kind"] == "move" and o["hostile"] and not o["needs"])
    (line,) = under_way.do(red, "preview", text=attack["line"])["lines"]
    assert (line["arrow"]["kind"], line["arrow"]["route"]) == ("attack", attack["route"])
    under_way.do(red, text=f"9 {attack['line']}")
    under_way.all_ready()
    report = under_way.state(onlooker)["view"]["report"]
    assert [arrow["route"] for arrow in report["arrows"]][:1] == [attack["route"]]
    assert report["arrows"][-1]["failed"]
    assert report["orders"][0]["status"] == "partly done"
    sentences = [one for section in report["sections"] for one in section["sentences"]]
    (battle,) = (one for one in sentences if one["kind"] == "Battle")
    assert battle["fields"] == attack["route"][-1:]


@pytest.mark.parametrize(
    ("nickname", "line", "reading"),
    [
        ("Red Baron", "# 1 I to red baron", "# 1 I to Blue"),
        ("Émile", "card: Militia (to émile)", "card: Militia (to Blue)"),
        ("India", "card: Militia (India)", "card: Militia (INA)"),
        ("Green", "# 1 I to Green", "# 1 I to Green"),
        ("Trade Center", "# 2 I to Trade Center", "# 2 I to Trade Center"),
        ("malte", "# 1 I to Malte", ""),
    ],
)
def test_a_nickname_names_a_seat_unless_it_means_something_else(under_way, nickname, line, reading):
    under_way.rig("Red", hand=["Militia"])
    names = {"Blue": nickname, "Green": "Mal-te"}
    assert under_way.game.sitting.table().preview("Red", line, names).reading == reading
