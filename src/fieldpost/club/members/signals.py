from django.dispatch import Signal

address_taken = Signal()
"""A `member` has joined with their address, or changed to it. Sent in that transaction."""

standing_changed = Signal()
"""The standing of `member` has changed: they left, were retired, dismissed or banned, or came
back. Sent in that transaction, with `Member` as its sender, after their games were ended or
nulled."""
