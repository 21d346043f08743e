"""The API's routes, each with the shapes that it takes and gives. Importing one adds it."""

from importlib import import_module

HEADINGS = {
    "You": "The member whose token it is.",
    "Editions": "What can be played, and on which boards.",
    "Games": "Finding, opening and joining games of every edition, and what has happened in them.",
    "Playing": "Axis & Allies. Read the choices, send the `orders` of one with their `step`, and "
    "read the choices again.",
    "Allied": "The game in which all write their orders at once.",
    "Odds": "They are exact, but for some house rules.",
    "Ladders": "Ratings and matches.",
    "Dice": "The referee's rolls, and the dice server's.",
}

# In the order of the reference.
for _module in (
    *("me", "games", "turns", "editions", "opening", "history", "positions", "prompts", "orders"),
    *("allied_positions", "allied_orders", "odds", "ladders", "dice"),
):
    import_module(f"{__name__}.{_module}")
