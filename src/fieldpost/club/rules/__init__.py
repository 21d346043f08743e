"""The rules of each edition, open to all."""
