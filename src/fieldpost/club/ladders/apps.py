from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.db.models.signals import post_migrate

from fieldpost import catalogue
from fieldpost.club import transactions
from fieldpost.club.games.signals import results_changed
from fieldpost.club.ladders.rule_sets import RuleSet, defaults, option_names


class LaddersConfig(AppConfig):
    name = "fieldpost.club.ladders"

    def ready(self) -> None:
        from fieldpost.club.ladders import scoring

        results_changed.connect(scoring.score)
        post_migrate.connect(found_ladders, sender=self)


@transactions.alone()
def found_ladders(apps: Apps = installed, **_: Any) -> None:
    """Give every edition its first ladder. None is ever deleted, so none comes back unwanted."""
    try:
        ladders = apps.get_model("ladders", "Ladder").objects
    except LookupError:  # Migrated only in part.
        return
    for edition in catalogue.EDITIONS.values():
        if not ladders.filter(edition=edition.name).exists():
            rule_set = RuleSet.WAR if "ladder" in option_names(edition.name) else RuleSet.MEMBERS
            ladder = ladders.create(
                name=edition.title, slug=edition.name, edition=edition.name, rule_set=rule_set
            )
            ladder.versions.create(values=defaults(rule_set, edition.name))
