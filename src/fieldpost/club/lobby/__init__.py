"""Where games are opened, joined and found."""
