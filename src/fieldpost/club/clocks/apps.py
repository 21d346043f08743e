from django.apps import AppConfig
from django.db.models.signals import post_save

from fieldpost.club.games import signals


class ClocksConfig(AppConfig):
    name = "fieldpost.club.clocks"

    def ready(self) -> None:
        from fieldpost.club.clocks import listening

        signals.numbered.connect(listening.numbered)
        signals.moved.connect(listening.moved)
        signals.results_changed.connect(listening.ended)
        post_save.connect(listening.rolled, sender="rolls.Roll")
