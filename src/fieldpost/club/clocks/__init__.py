"""Clocks: absences, reminders, forfeit claims and slow-play warnings."""
