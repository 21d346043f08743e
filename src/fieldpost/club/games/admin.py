"""Games can be looked up here, and no more. An administrator may be somebody's opponent."""

from django.contrib import admin
from django.http import HttpRequest

from fieldpost.club.games.models import Game


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("number", "edition", "stage", "status", "opened_by", "moved_at")
    list_filter = ("stage", "edition")
    fields = (*list_display, "options", "winner", "opened_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False
