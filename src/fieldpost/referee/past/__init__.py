"""A live game looked back on: its earlier positions, their names, and plans made from them."""
