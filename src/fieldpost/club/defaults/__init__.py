"""Standing orders that a member takes into every game."""
