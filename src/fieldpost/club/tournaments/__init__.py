"""Knockouts and round robins, which create their games and advance by themselves."""
