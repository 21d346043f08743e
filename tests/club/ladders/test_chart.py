import pytest
from django.template.loader import render_to_string

from fieldpost.club.charts.line import MOST_POINTS, Axis, LineChart, Series, thinned


@pytest.mark.parametrize(
    ("axis", "values", "ticks"),
    [
        (Axis(""), [1385, 1462], [1380, 1400, 1420, 1440, 1460, 1480]),
        (Axis(""), [0, 1], [0, 1]),
        (Axis(""), [1000], [1000, 1001]),
        (Axis(""), [], [0, 1]),
        (Axis("", span=(0, 1), finest=0.01), [0.3], [0, 0.2, 0.4, 0.6, 0.8, 1]),
    ],
)
def test_ticks_are_round_and_cover_the_data(axis, values, ticks):
    assert axis.ticks(values) == ticks


def test_a_long_line_keeps_its_ends_and_its_peak():
    points = [(x, 99 if x == 1234 else x % 7) for x in range(5000)]
    kept = thinned(points)
    assert len(kept) <= MOST_POINTS + 2
    assert {points[0], points[1234], points[-1]} <= set(kept)


def test_several_series_have_a_key_and_their_figures():
    series = [Series("<Axis>", [(0, 0), (2, 10)]), Series("Allies", [(0, 10), (1, 5)])]
    chart = LineChart("Odds", Axis("Round"), Axis("Chance", "{:g}%".format), series)
    html = render_to_string("charts/line.html", {"chart": chart})
    assert [line.path for line in chart.lines] == ["0,100 100,0", "0,0 50,50"]
    assert "</svg> &lt;Axis&gt;</li>" in html
    assert "<td>1</td><td>5%</td>" in html
