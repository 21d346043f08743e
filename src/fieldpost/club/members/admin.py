from django.contrib import admin
from django.http import HttpRequest

from fieldpost.club.members.models import Member


@admin.register(Member)
class MemberAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("nickname", "email", "joined_at", "last_login", "is_active", "is_superuser")
    search_fields = ("nickname", "email")
    fields = ("nickname", "email", "is_active", "is_staff", "is_superuser")
    readonly_fields = ("email",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        # The page that asks "are you sure?" would list the member's submissions, secret ones too.
        return False
