"""Django's admin, for looking only: a change made there would get round the officers' log."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.http import HttpRequest


class _ReadOnly:
    def _never(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_add_permission = has_change_permission = has_delete_permission = _never

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {}


class ReadOnlySite(admin.AdminSite):
    site_header = site_title = "Fieldpost"
    index_title = "The club's records, to look at"

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """Whoever registers a model, django-allauth too, gets it read-only."""
        base = admin_class or admin.ModelAdmin
        super().register(model_or_iterable, type(base.__name__, (_ReadOnly, base), {}), **options)

    def has_permission(self, request: HttpRequest) -> bool:
        return super().has_permission(request) and getattr(request.user, "in_good_standing", False)


class ReadOnlyAdmin(AdminConfig):
    default_site = "fieldpost.club.admin_site.ReadOnlySite"
