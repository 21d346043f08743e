import csv
import io
import subprocess
import sys
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fieldpost.club.imports.reading import dates, numbers, records, sheet
from fieldpost.club.imports.reading.dates import Order
from fieldpost.refusal import Unreadable

NOW = datetime(2026, 6, 1, tzinfo=UTC)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def read(content, order=""):
    table = sheet.read("old.csv", content.encode() if isinstance(content, str) else content)
    calendar = records.Calendar(table, NOW, order)
    if table.holds_members:
        return table, records.members(table, calendar)
    return table, records.results(table, calendar, {"smith, j", "fox", "lion"})


def test_the_reader_needs_no_django():
    code = "import sys, fieldpost.club.imports.reading.records; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@seeded
@given(
    people=st.lists(
        st.tuples(
            st.from_regex(r"Z[a-zéüß]{1,6}( [A-Z][a-z]{1,5})?", fullmatch=True),
            st.integers(10, 9999),
            st.dates(date(1990, 1, 1), date(2025, 1, 1)),
        ),
        min_size=1,
        max_size=5,
    ),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
    separator=st.sampled_from(",;\t"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    mark=st.sampled_from(["", ",", ".", " ", "\xa0"]),
    form=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%d.%m.%y", "%d-%b-%y", "%A, %B %d, %Y"]),
    declared=st.booleans(),
    titled=st.booleans(),
)
def test_however_it_is_saved_it_says_the_same(
    people, encoding, separator, ending, mark, form, declared, titled
):
    top = [["Members"], ["Kept by the secretary, 2019"], []] if titled else []
    body = [
        ["", name, f"{rating:,}".replace(",", mark), f"{day:{form}}", f"two{ending}lines"]
        for name, rating, day in people
    ]
    header = ["", " NICK\xa0name", "Elo ", "Member since", "Remarks"]
    text = io.StringIO(newline="")
    text.write(f"sep={separator}{ending}" if declared else "")
    writer = csv.writer(text, delimiter=separator, lineterminator=ending)
    writer.writerows([*top, header, *body, [], ["", "Total", "5000"]])

    table, lines = read(text.getvalue().encode(encoding), Order.DAY)

    assert table.faults == []
    assert [(m.nickname, m.rating, m.joined.time.date()) for m in lines] == people
    assert [m.row.number for m in lines] == [len(top) + 2 + n for n in range(len(people))]


@seeded
@given(
    header=st.sampled_from(["", "Nick,Rating,Joined\n", "Date;Axis;Allies;Winner\n"]),
    rest=st.binary(max_size=60) | st.text('019-/.,;:"\n\r aTe+#=', max_size=60).map(str.encode),
)
def test_anything_is_read_or_refused(header, rest):
    try:
        table, lines = read(header.encode() + rest)
    except Unreadable:
        return
    answered = {line.row.number for line in lines} | {fault.row for fault in table.faults}
    assert answered >= {row.number for row in table.rows}


@pytest.mark.parametrize(
    "text",
    ["1400", "1,400", "1 400", "1400.0", "1.400", "1400,00", "1.400,00", "1'400", "1.4E+03"],
)
def test_ratings(text):
    assert numbers.rating(text) == 1400


@pytest.mark.parametrize("text", ["1.4", "14OO", "1,4,00", "nan", "9" * 5000, "200000", "50%"])
def test_what_is_no_rating(text):
    with pytest.raises(ValueError, match="1400"):
        numbers.rating(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("43549", "25 March 2019"),
        ("43549,75", "25 March 2019, 18:00 UTC"),
        ("20190325", "25 March 2019"),
        ("2019-03-25 00:00:00", "25 March 2019"),
        ("2019-03-25T18:30:00.000Z", "25 March 2019, 18:30 UTC"),
        ("2019-03-25T01:30:00+02:00", "24 March 2019, 23:30 UTC"),
        ("3/25/99 12:05 AM", "25 March 1999, 00:05 UTC"),
        ("25th of Sept 19", "25 September 2019"),
        ("25. März 2019", "25 March 2019"),
    ],
)
def test_dates(text, meant):
    assert str(dates.read(text, Order.MONTH, 2026)) == meant


def test_the_whole_column_decides_the_order():
    assert dates.orders(["01/02/2019", "13/02/2019"], 2026) == ([Order.DAY], "")
    assert dates.orders(["01/02/2019", "02/13/2019"], 2026) == ([Order.MONTH], "")
    assert dates.orders(["02/02/2019", "2019-03-04"], 2026)[1] == ""
    assert dates.orders(["01/02/2019"], 2026) == ([Order.DAY, Order.MONTH], "01/02/2019")
    assert dates.orders(["19-03-25"], 2026) == ([Order.DAY, Order.YEAR], "19-03-25")


def test_every_fault_has_its_row_column_and_value():
    table, _ = read(
        'Old games\n\nDate,Winner,Loser,Side,Notes\n2019-02-30,A,B,Axes,"a\nb"\n'
        "2031-01-01,A,,Axis\n2019-01-01,#REF!,B\n2019-01-01,A,B,Axis,1,400\n"
    )
    assert sorted(fault[1:4] for fault in table.faults) == [
        (4, "A (Date)", "2019-02-30"),
        (4, "D (Side)", "Axes"),
        (5, "A (Date)", "2031-01-01"),
        (5, "C (Loser)", ""),
        (6, "B (Winner)", "#REF!"),
        (7, "F", "400"),
    ]


@pytest.mark.parametrize(
    ("content", "cause", "row"),
    [
        (b"PK\x03\x04sheet", "save it as CSV", None),
        (b"\x00\x01\x02binary", "save it as CSV", None),
        (b"Nickname,Rating\nDesert Fox,1400\nSea\x00Lion,1300\n", "control character", 3),
        (b"", "empty", None),
        (b"Fox,1400\nLion,1300\n", "No row names the columns", None),
        (b"Date,Winner\n2019-01-01,Fox\n", "no column for the loser", 1),
        (b"Nick,Rating,Rating\nFox,1,2\n", "could each be the rating", 1),
        (b'Nick\nFox\n"Lion\nTiger\n', "quotation mark", 3),
        (b"Nick,Rating\n", "nothing below", 1),
    ],
)
def test_files_that_cannot_be_read(content, cause, row):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(content)
    assert refusal.value.line == row


def test_sides_and_teams():
    _, lines = read(
        "Date;Axis player;Axis 2;Allies;Winner\n2019-01-01;Smith, J;;Fox and Lion;Allies\n"
        "2019-01-02;'007;Fox;Shock and Awe / Lion;fox\n"
    )
    assert [line[2:5] for line in lines] == [
        (["Fox", "Lion"], ["Smith, J"], "Allies"),
        (["007", "Fox"], ["Shock and Awe", "Lion"], "Axis"),
    ]


def test_a_member_at_the_foot_is_no_total():
    table, lines = read("Nick,Rating\nFox,1400\nTotal War,1300\n\nLion\nAverage,1350\nNote: old\n")
    assert [line.nickname for line in lines] == ["Fox", "Total War", "Lion"]
    assert sorted(note.row for note in table.notes) == [6, 7]


def test_an_old_mac_file():
    _, lines = read("Nick\rJürgen\rRené\r".encode("mac-roman"))
    assert [line.nickname for line in lines] == ["Jürgen", "René"]
