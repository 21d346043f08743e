"""Other ways to balance the sides. Each takes the place of the ordinary bid."""

GROUP = "Bidding"
MODULES = (
    "axis_fund",
    "italian_command",
)
