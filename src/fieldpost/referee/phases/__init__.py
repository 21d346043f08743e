"""One module a phase: the orders that it takes, and how it closes."""
