from django.apps import AppConfig

from fieldpost.club.games.signals import results_changed


class RankingsConfig(AppConfig):
    name = "fieldpost.club.rankings"

    def ready(self) -> None:
        from fieldpost.club.rankings import scoring

        results_changed.connect(scoring.score)
