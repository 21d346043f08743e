"""The backend that Django is given for PostgreSQL."""
