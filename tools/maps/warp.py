"""Step 1: from longitude and latitude to the canvas, with room where the fighting is."""

import numpy as np
import shapely
from scipy.interpolate import PchipInterpolator
from shapely.geometry.base import BaseGeometry

from tools.maps.planar import Points
from tools.maps.seeds import Pair, Seeds


class Warp:
    def __init__(self, seeds: Seeds) -> None:
        self.west = seeds.warp.x_knots[0][0] if seeds.wraps else -180
        self._period = seeds.size[0] if seeds.wraps else None
        self._x_knots = np.array(seeds.warp.x_knots)
        self._y_knots = np.array(seeds.warp.y_knots)
        self._lenses: list[tuple[Points, Points, Points]] = []
        for lens in seeds.warp.lenses:
            self._lenses.append((self.point(lens.at), np.array(lens.sigma), np.array(lens.zoom)))

    def points(self, degrees: Points) -> Points:
        longitudes, latitudes = degrees.T
        if self._period:
            turns, within = np.divmod(longitudes - self.west, 360)
            x = _curve(self._x_knots, self.west + within) + turns * self._period
        else:
            x = _curve(self._x_knots, longitudes)
        points = np.column_stack([x, _curve(self._y_knots, latitudes)])
        for centre, sigma, zoom in self._lenses:
            offsets = points - centre
            if self._period:
                offsets[:, 0] -= np.round(offsets[:, 0] / self._period) * self._period
            weights = np.exp(-((offsets / sigma) ** 2).sum(axis=1, keepdims=True) / 2)
            points += offsets * (zoom - 1) * weights
        return points

    def point(self, degrees: Pair) -> Points:
        return self.points(np.array([degrees], dtype=float)).ravel()

    def shape(self, degrees: BaseGeometry) -> BaseGeometry:
        return shapely.make_valid(shapely.transform(degrees, self.points))


def _curve(knots: Points, at: Points) -> Points:
    """Monotone through the knots, and straight beyond them."""
    curve = PchipInterpolator(knots[:, 0], knots[:, 1])
    within = np.clip(at, knots[0, 0], knots[-1, 0])
    return np.asarray(curve(within) + curve(within, 1) * (at - within), dtype=float)
