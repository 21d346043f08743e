from django.apps import AppConfig

from fieldpost.club.games import signals


class DefaultsConfig(AppConfig):
    name = "fieldpost.club.defaults"

    def ready(self) -> None:
        from fieldpost.club.defaults import giving

        signals.started.connect(giving.at_the_start)
