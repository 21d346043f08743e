"""The computer's general staff for Axis & Allies: one module for each of its decisions."""
