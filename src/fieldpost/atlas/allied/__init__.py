"""The map of Allied: its fields, their labels, and a position as a picture."""
