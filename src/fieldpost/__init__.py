"""A self-hosted club and referee for wargames played at a distance."""
