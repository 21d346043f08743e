"""Play by mail: reports going out, and the orders that come back."""
