"""A member's own data: taking it away, and erasing it."""
