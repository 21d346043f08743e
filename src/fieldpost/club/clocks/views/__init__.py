"""The pages of absences, forfeit claims and slow-play warnings."""
