"""`fieldpost doctor`: is this club fit to run? No check changes anything."""
