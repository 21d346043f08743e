"""Charts that the server draws, so that they need no script."""
