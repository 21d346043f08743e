"""Reading records: what is forgiven, what is refused and how, and the stated limits."""

import codecs
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.referee import Refusal, limits, orders, replay
from fieldpost.referee.notation.body import BodyReader, Line
from fieldpost.referee.notation.order_lines import read_order
from fieldpost.referee.notation.standing_lines import write_standing_order
from fieldpost.referee.notation.text import decode
from fieldpost.referee.notation.writing import write_order
from fieldpost.referee.standing import StandingOrder, Threat
from fieldpost.referee.state import Phase

RULES = replay("Edition: revised").game.rules

TURN = """\
Edition: revised
Dice: attacker 1; defender 6

USSR turn 1
Purchases:
  3 inf, 3 arm
Combat movement:
  3 inf, 1 arm from Archangel to West Russia
  3 inf, 1 art from Russia to West Russia
  1 ftr from Karelia S.S.R. to West Russia
Combat:
  West Russia: retreat after round 3 to Russia
Non-combat moves:
  1 ftr from West Russia to Russia
  1 sub from SZ 4 to SZ 2 via SZ 3
Placing:
  3 inf in Caucasus
  3 arm in Russia
Special instructions:
  OOL West Russia = inf, art, arm
Done
"""
PLAYED = replay(TURN).position


def changed(old, new):
    assert old in TURN
    return TURN.replace(old, new)


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        replay(text)
    return caught.value


def test_the_sample_turn_is_played():
    assert PLAYED["spaces"]["West Russia"]["units"] == {"USSR": {"inf": 6, "art": 1, "arm": 1}}
    assert (PLAYED["power"], PLAYED["cash"]["USSR"]) == ("Germany", 26)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("3 inf, 3 arm", "3 infantry, 3 tanks"),
        ("3 inf, 3 arm", "three Infantry and three Armour"),
        ("3 inf, 3 arm", "3inf 3arm"),
        ("3 inf, 3 arm", "inf x3 + 3x armor"),
        ("3 inf, 3 arm", "2 inf, 3 arm, 1 inf"),
        ("3 inf, 3 arm", "3 inf\n  3 arm"),
        ("3 inf, 3 arm", "3 inf, 3 arm.  # all 24 IPCs"),
        ("1 art from", "1 rtl f/ "),
        ("1 art from Russia", "1 artillery f/Rus"),
        ("1 ftr from Karelia S.S.R.", "a fighter from kar"),
        ("Karelia S.S.R.", "Karelia SSR"),
        ("Karelia S.S.R.", "Leningrad"),
        ("Archangel to West Russia", "Arch -> W Russia"),
        ("Archangel to West Russia", "Archangel \u2192 West Rus"),
        ("SZ 4 to SZ 2 via SZ 3", "sz4 to sea zone 2"),
        ("SZ 4 to SZ 2 via SZ 3", "SZ 4 via SZ 3 to SZ 2"),
        ("in Caucasus", "in the Caucasus"),
        ("  3 arm in", "  2. 3 arm in"),
        ("  3 arm in", "  - 3 arm in"),
        ("after round 3 to Russia", "to Russia after round 3"),
        ("USSR turn 1", "Russia Turn 1:"),
        ("USSR turn 1", "Soviet Union, round 1"),
        ("Purchases:\n ", "Purchases:"),
        ("Combat movement:\n ", "Combat moves:"),
        ("Combat:\n ", "Combat:"),
        ("Non-combat moves:\n ", "NCM:"),
        ("Non-combat", "Non\u2011combat"),
        ("Placing:\n ", "Placement:"),
        ("Special instructions:\n ", "Special instructions:"),
        ("Purchases:", "Research: none\nPurchases:"),
        ("Edition: revised", "# Game 12\n\nEdition : Revised"),
        ("Done\n", "Done"),
        ("3 inf, 3 arm", "3 \u0131nf, 3 arm, total pr\u0131ce 24"),
        ("  ", "\t"),
        ("  ", ""),
        (" ", "\u00a0"),
        ("\n", " \n\n"),
    ],
)
def test_other_spellings_mean_the_same(old, new):
    assert replay(changed(old, new)).position == PLAYED


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
def test_letter_case_does_not_matter(recase):
    assert replay(recase(TURN)).position == PLAYED


@pytest.mark.parametrize(
    ("word", "kind"),
    [("Trns", "trn"), ("BS", "bb"), ("subs", "sub"), ("AA guns", "aa"), ("destr", "des")],
)
def test_club_words_for_units(word, kind):
    assert read_order(RULES, f"2 {word}", Phase.PURCHASES).units == (orders.Lot(2, kind),)


@pytest.mark.parametrize(
    ("name", "space"),
    [("SZ 1", "SZ 1"), ("UK", "United Kingdom"), ("Ukr", "Ukraine S.S.R."), ("India", "India")],
)
def test_a_whole_name_wins_over_a_start(name, space):
    assert read_order(RULES, f"1 inf in {name}", Phase.PLACING).space == space


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (b"", "cp1252"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_files_as_editors_save_them(mark, encoding, line_end):
    def saved(text):
        text = text.replace("Done", "Done  # \u00e0 toi, Andr\u00e9\u2026")
        return decode(mark + text.replace("\n", line_end).encode(encoding))

    assert replay(saved(TURN)).position == PLAYED
    assert refusal_of(saved(changed("3 arm in", "4 arm in"))).line == 18


def test_a_binary_file_is_not_a_record():
    with pytest.raises(Refusal, match="not a text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))


@pytest.mark.parametrize(
    ("old", "new", "line", "hint"),
    [
        ("Karelia S.S.R.", "Carrellia", 10, "Did you mean Karelia S.S.R.?"),
        ("Karelia S.S.R.", "Ka", 10, "Karelia S.S.R. or Kazakh S.S.R."),
        ("3 inf, 3 arm", "3 imfnatrie", 6, "Did you mean inf?"),
        ("3 inf, 3 arm", "-3 inf", 6, "such as `3 inf`"),
        ("3 inf, 3 arm", "1.5 inf", 6, "such as `3 inf`"),
        ("USSR turn 1", "UdSSSR turn 1", 4, "USSR"),
        ("Edition: revised", "Edition: revized", 1, "Did you mean revised?"),
        ("Edition: revised", "", 2, "`Edition: revised`"),
        ("\n\nUSSR", "\nOptions: low-lukc\nUSSR", 3, "Did you mean low-luck?"),
        ("Dice:", "Dise:", 2, "Did you mean Dice?"),
        ("; defender 6", "", 2, "both queues"),
        ("SZ 4 to SZ 2 via SZ 3", "SZ 4", 15, "`1 ftr from West Russia to Russia`"),
        ("retreat after round 3 to Russia", "run away", 12, "`retreat after round 2`"),
        ("USSR turn 1\n", "", 4, "`USSR turn 1`"),
    ],
)
def test_unreadable_lines_come_with_a_hint(old, new, line, hint):
    refusal = refusal_of(changed(old, new))
    assert (refusal.kind, refusal.line) == ("unreadable", line)
    assert hint in refusal.message


@pytest.mark.parametrize(
    "line",
    [
        "Dice: attacker 7; defender 1",
        "Options: victory-8, victory-10",
        "Cash: Italy 10",
        "Technology: Germany radar",
        "Position: Spain: Germany 1 inf",
        "Position: Libya: Germany 1 bb",
        "Position: SZ 5: Germany 1 trn (2 arm)",
        "Position: SZ 5: Germany 1 ac, 3 ftr",
        "Position: Germany: Germany 1 ic; damage 4",
    ],
)
def test_an_impossible_head_is_illegal(line):
    refusal = refusal_of(f"Edition: revised\n{line}\n")
    assert (refusal.kind, refusal.line) == ("illegal", 2)


def test_sections_keep_the_order_of_the_rules():
    refusal = refusal_of(changed("Special instructions:", "Purchases:"))
    assert (refusal.kind, refusal.line) == ("illegal", 19)


def test_a_seed_fixes_the_dice():
    def played(seed):
        battle = TURN.partition("Non-combat")[0]
        return replay(battle.replace("Dice: attacker 1; defender 6", f"Seed: {seed}")).position

    assert played("autumn") == played("autumn")
    assert any(played(seed) != played("autumn") for seed in range(8))


def test_dice_from_the_text_survive_mailing():
    battle = changed("Dice: attacker 1; defender 6\n", "").partition("Non-combat")[0]
    mailed = battle.replace("\n", "  # seen\r\n").replace("  ", "\t")
    assert replay(mailed).history == replay(battle).history


def with_armies(count):
    spaces = ["Libya", "Algeria", "Norway", "Balkans", "Germany", "Belorussia"]
    sizes = [min(limits.COUNT, count - done) for done in range(0, count, limits.COUNT)]
    lines = [f"{space}: Germany {size} inf" for space, size in zip(spaces, sizes, strict=False)]
    return "\n".join(["Board: empty", "Position:", *lines])


def with_long_order(length):
    return "USSR turn 1\nPlacing:\nSpecial instructions:\nOOL Russia = inf".ljust(
        length + len("USSR turn 1\nPlacing:\nSpecial instructions:\n"), "."
    )


def with_size(size):
    return (("#" * 999 + "\n") * (size // 1000 + 1))[: size - len("Edition: revised\n")]


@pytest.mark.parametrize(
    ("limit", "record"),
    [
        pytest.param(limits.RECORD_BYTES, with_size, id="bytes"),
        pytest.param(limits.RECORD_LINES, lambda n: "\n" * (n - 2) + "#", id="lines"),
        pytest.param(limits.LINE_CHARACTERS, lambda n: "#" * n, id="line"),
        pytest.param(limits.ORDER_CHARACTERS, with_long_order, id="order"),
        pytest.param(limits.COUNT, "Position: Libya: Germany {} inf".format, id="count"),
        pytest.param(limits.COUNT, "Start: UK round {}".format, id="round"),
        pytest.param(limits.COUNT, "Options: axis-bid-{}".format, id="bid"),
        pytest.param(limits.UNITS, with_armies, id="units"),
        pytest.param(limits.CASH, "Cash: UK {}".format, id="cash"),
        pytest.param(
            limits.PLANNED_ROUND,
            "USSR turn 1\nCombat: Norway: retreat after round {}".format,
            id="planned-round",
        ),
    ],
)
def test_each_limit_is_exact(limit, record):
    assert replay(f"Edition: revised\n{record(limit)}").position["edition"] == "revised"
    refusal = refusal_of(f"Edition: revised\n{record(limit + 1)}")
    assert refusal.rule == "limit"
    assert str(limit) in refusal.message.replace(",", "")


def test_a_number_of_thousands_of_digits_is_refused():
    assert refusal_of(changed("3 inf, 3 arm", "9" * 4_500 + " inf")).line == 6


@pytest.mark.parametrize(
    ("lines", "hint"),
    [
        ("Purchases: 1 arn", "arm or art"),
        ("Perchisis:", "Did you mean Purchases?"),
        ("Kombat mvmnt: 1 inf from Russia to West Russia", "Did you mean Combat movement?"),
        ("Combat:\nNorway retreat after round 2", ": retreat after round"),
        ("1 inf from Russia to West Russia", "`Combat movement:`"),
    ],
)
def test_the_hint_names_the_slip(lines, hint):
    assert hint in refusal_of(f"Edition: revised\nUSSR turn 1\n{lines}").message


@pytest.mark.parametrize(("start", "line"), [("", "Cash: UK 1"), ("USSR turn 1\n", "Combat:")])
def test_an_overlong_head_or_turn_is_refused(start, line):
    refusal = refusal_of(f"Edition: revised\n{start}" + f"{line}\n" * (limits.TURN_LINES + 1))
    assert (refusal.rule, refusal.line) == ("limit", limits.TURN_LINES + 1 + 2 * bool(start))


def test_too_many_transports_are_refused():
    position = f"Position: SZ 5: Germany {limits.CARRYING_SHIPS + 1} trn"
    assert refusal_of(f"Edition: revised\nBoard: empty\n{position}").rule == "limit"


def quickly(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def tuples(elements, least=0):
    return st.lists(elements, min_size=least, max_size=3).map(tuple)


def maybe(values):
    return st.none() | values


spaces = st.sampled_from(list(RULES.board.spaces))
zones = st.sampled_from([name for name, space in RULES.board.spaces.items() if space.sea])
kinds = st.sampled_from(list(RULES.units))
powers = st.sampled_from(RULES.powers)
counts = st.integers(1, limits.COUNT)
rounds = st.integers(1, limits.PLANNED_ROUND)
plain_lots = tuples(st.builds(orders.Lot, counts, kinds), 1)
cargo = tuples(st.builds(orders.Lot, counts, kinds, maybe(powers)))
lots = tuples(st.builds(orders.Lot, counts, kinds, maybe(powers), maybe(cargo), st.booleans()), 1)
pins = tuples(st.builds(orders.Pin, counts, maybe(counts)))
missions = st.sampled_from(["", "bombing", "escorting"])
mentions = tuples(st.builds(orders.Mention, kinds, maybe(powers)))

ORDERS = {
    Phase.BID: st.builds(orders.Bid, st.just("Japan"), plain_lots, spaces)
    | st.builds(orders.Keep, st.just("Japan"), counts),
    Phase.RESEARCH: st.builds(orders.Research, counts, st.sampled_from(list(RULES.technologies)))
    | st.builds(orders.Resign, maybe(powers))
    | st.just(orders.EndPhase()),
    Phase.PURCHASES: st.builds(orders.Purchase, plain_lots),
    Phase.COMBAT_MOVEMENT: st.one_of(
        st.builds(orders.Move, lots, spaces, spaces, tuples(spaces), missions, pins),
        st.builds(orders.Rocket, spaces, spaces),
    ),
    Phase.COMBAT: st.one_of(
        st.builds(orders.Fight, spaces, st.booleans()),
        st.builds(orders.FightOn, spaces, maybe(rounds), maybe(powers)),
        st.builds(orders.Retreat, spaces, rounds, maybe(spaces)),
        st.builds(orders.Retreat, spaces, maybe(rounds), maybe(spaces), counts, st.booleans()),
        st.builds(
            orders.Retreat, spaces, maybe(rounds), st.none(), maybe(counts), st.just(True), rounds
        ),
        st.builds(orders.Submerge, zones, rounds, maybe(counts), maybe(powers)),
        st.builds(orders.Withdraw, zones, rounds, maybe(counts), maybe(zones), maybe(powers)),
        st.builds(orders.Intercept, spaces, counts, maybe(powers)),
        st.builds(orders.Engage, zones, st.booleans()),
        st.builds(orders.Bombard, spaces),
        st.builds(orders.Bombard, spaces, plain_lots, maybe(zones)),
        st.builds(orders.LossOrder, spaces, maybe(mentions), maybe(powers)),
        st.builds(orders.Lose, spaces, lots, pins, maybe(powers)),
        st.builds(orders.Divert, zones, spaces, maybe(powers)),
    ),
    Phase.PLACING: st.builds(orders.Place, plain_lots, spaces, maybe(spaces)),
}
STANDING_ORDERS = st.one_of(
    st.builds(StandingOrder, st.just("losses"), spaces, mentions),
    st.builds(StandingOrder, st.sampled_from(["ask", "cancel"]), maybe(spaces)),
    st.builds(StandingOrder, st.just("land"), zones, refuge=spaces),
    st.builds(
        StandingOrder,
        st.just("escape"),
        zones,
        count=maybe(counts),
        threat=maybe(st.builds(Threat, counts, maybe(kinds))),
    ),
)


@pytest.mark.parametrize("phase", ORDERS, ids=lambda phase: phase.name.lower())
@quickly(80)
@given(data=st.data())
def test_a_written_order_reads_back_the_same(phase, data):
    order = data.draw(ORDERS[phase])
    bidder = "Japan" if phase is Phase.BID else None
    assert read_order(RULES, write_order(order), phase, bidder) == order
    for exported in (False, True):
        lines = BodyReader(RULES, phase, bidder).read([(1, write_order(order))], exported=exported)
        assert list(lines) == [Line(1, order)]


@quickly(80)
@given(STANDING_ORDERS)
def test_a_written_standing_order_reads_back_the_same(order):
    assert read_order(RULES, write_standing_order(RULES, order), Phase.INCOME) == order


RECORDS = [
    case["record"]
    for path in sorted(Path(__file__).with_name("cases").glob("revised*.toml"))
    for case in tomllib.loads(path.read_text("utf-8"))["case"]
]
LINES = sorted({line for record in RECORDS for line in record.splitlines()})
WORDS = sorted({word for line in LINES for word in line.split()})


@st.composite
def mutated_records(draw):
    lines = draw(st.sampled_from(RECORDS)).splitlines()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(1, len(lines) - 1))
        words = lines[at].split(" ")
        words[draw(st.integers(0, len(words) - 1))] = draw(
            st.sampled_from(WORDS) | st.text(max_size=4)
        )
        stranger = draw(st.sampled_from(LINES))
        edits = [[], [lines[at]] * 2, [" ".join(words)], [lines[at], stranger]]
        lines[at : at + 1] = draw(st.sampled_from(edits))
    return "\n".join(lines)


def outcome_of(data):
    """The position, or the refusal and the number of lines that it could blame."""
    text = ""
    try:
        return replay(text := decode(data)).position, None, 0
    except Refusal as refusal:
        return None, refusal, text.count("\n") + 1


def assert_answered(data):
    position, refusal, lines = outcome_of(data)
    if refusal:
        assert 1 <= refusal.line <= lines
        assert refusal.rule
        assert refusal.message
    else:
        assert min(position["cash"].values()) >= 0


@quickly(200)
@given(mutated_records())
def test_a_mutated_record_is_played_or_refused(text):
    assert_answered(text.encode())


@quickly(200)
@given(
    st.sampled_from([TURN[:end] for end, letter in enumerate(TURN, 1) if letter in ":\n"]),
    st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join),
)
def test_any_last_line_is_played_or_refused(start, rest):
    assert_answered((start + rest).encode())


@quickly(100)
@given(st.sampled_from([b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE]), st.binary(max_size=60))
def test_any_bytes_are_refused_or_played(mark, data):
    assert_answered(mark + data)
