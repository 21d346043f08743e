"""The message board, and talk inside games."""
