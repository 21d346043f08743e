"""New dice for everything that a restore has taken back."""
