from django.apps import AppConfig

from fieldpost.club.games import signals


class CorrespondenceConfig(AppConfig):
    name = "fieldpost.club.correspondence"

    def ready(self) -> None:
        from fieldpost.club.correspondence import threads, timetable

        signals.played.connect(timetable.played)
        signals.awaited.connect(timetable.awaited)
        signals.results_changed.connect(timetable.ended)
        signals.addressing.connect(threads.addressing)
