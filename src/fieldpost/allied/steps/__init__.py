"""The steps of a round, which `play` runs in order on one `Round`."""
