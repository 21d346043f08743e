"""Shapes as compact SVG paths, and back."""

import re

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tools.maps.planar import polygons


def to_path(shape: BaseGeometry) -> str:
    """Steps are whole tenths, so that neighbours' borders add up to the very same points."""
    path = ""
    for ring in shapely.get_rings(polygons(shape)):
        tenths = (shapely.get_coordinates(ring)[:-1] * 10).round().astype(int)
        steps = " ".join(f"{step / 10:g}" for step in np.diff(tenths, axis=0).ravel())
        steps = re.sub(r"\b0\.", ".", steps).replace(" -", "-")
        path += f"M{tenths[0, 0] / 10:g} {tenths[0, 1] / 10:g}l{steps}z"
    return path


def in_tenths(path: str) -> BaseGeometry:
    """What a path fills, ten times as large: its points are then exact."""
    shape: BaseGeometry = Polygon()
    for ring in path.split("M")[1:]:
        numbers = np.array(re.findall(r"-?[\d.]+", ring), dtype=float).reshape(-1, 2)
        shape = shape.symmetric_difference(Polygon((numbers * 10).round().cumsum(axis=0)))
    return shape
