"""Private boards for trying moves, and the plans that are kept from them."""
