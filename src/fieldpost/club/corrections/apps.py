from django.apps import AppConfig

from fieldpost.club.games import signals


class CorrectionsConfig(AppConfig):
    name = "fieldpost.club.corrections"

    def ready(self) -> None:
        from fieldpost.club.corrections import lapsing

        signals.moved.connect(lapsing.moved)
        signals.results_changed.connect(lapsing.ended)
