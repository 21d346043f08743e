"""Builds a board's map from Natural Earth and a seed file. docs/maps.md has the method."""
