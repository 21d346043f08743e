from django.apps import AppConfig


class OfficersConfig(AppConfig):
    name = "fieldpost.club.officers"

    def ready(self) -> None:
        from fieldpost.club.members.signals import address_taken
        from fieldpost.club.officers.duplicates import flag_if_barred

        address_taken.connect(flag_if_barred)
