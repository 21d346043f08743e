"""Natural Earth's countries, read from the TopoJSON of the `world-atlas` package."""

import json
from pathlib import Path

import numpy as np
import shapely
from shapely import Polygon
from shapely.affinity import translate

from tools.maps.planar import Points, polygons
from tools.maps.seeds import BadSeeds

SOURCE = Path(__file__).parents[2] / "node_modules" / "world-atlas" / "countries-50m.json"


def read_countries(west: float) -> dict[str, list[Polygon]]:
    """Each country's pieces, centred within the 360 degrees that begin at `west`."""
    if not SOURCE.exists():
        raise BadSeeds("Natural Earth's coastlines are missing: run `npm ci`.")
    topology = json.loads(SOURCE.read_bytes())
    scale, origin = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in topology["arcs"]]

    def ring(indices: list[int]) -> Points:
        points = np.concatenate([arcs[i] if i >= 0 else arcs[~i][::-1] for i in indices])
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        return points

    countries: dict[str, list[Polygon]] = {}
    for country in topology["objects"]["countries"]["geometries"]:
        pieces = country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]
        for shell, *holes in pieces:
            piece = Polygon(ring(shell), [ring(hole) for hole in holes])
            turns = (piece.centroid.x - west) // 360
            piece = translate(piece, -360 * turns)
            name = country["properties"]["name"]
            countries.setdefault(name, []).extend(polygons(shapely.make_valid(piece)))
    return countries
