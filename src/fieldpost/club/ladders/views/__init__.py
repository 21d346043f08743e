"""The pages of ladders, challenges, matches and members."""
