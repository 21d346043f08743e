"""The computer player for Allied. docs/computer.md tells how it thinks."""

from fieldpost.bot.allied.chief import orders_for

__all__ = ["orders_for"]
