"""The club: a Django project with one app a concern."""
