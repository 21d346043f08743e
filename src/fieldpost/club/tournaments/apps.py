from django.apps import AppConfig

from fieldpost.club.games.signals import dispute_changed, results_changed
from fieldpost.club.members.signals import standing_changed


class TournamentsConfig(AppConfig):
    name = "fieldpost.club.tournaments"

    def ready(self) -> None:
        from fieldpost.club.tournaments import errands

        results_changed.connect(errands.hear_of_games)
        dispute_changed.connect(errands.hear_of_games)
        standing_changed.connect(errands.hear_of_member)
