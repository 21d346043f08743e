from django.dispatch import Signal

address_taken = Signal()
"""A `member` has joined with their address, or changed to it. Sent in that transaction."""
