from django.apps import AppConfig

from fieldpost.club.games import signals


class RoundsConfig(AppConfig):
    name = "fieldpost.club.rounds"

    def ready(self) -> None:
        from fieldpost.club.rounds import endings

        signals.results_changed.connect(endings.stop_clocks)
