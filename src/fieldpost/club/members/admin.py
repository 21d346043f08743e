from django.contrib import admin

from fieldpost.club.members.models import Member


@admin.register(Member)
class MemberAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("nickname", "email", "joined_at", "last_login", "standing")
    list_filter = ("standing",)
    search_fields = ("nickname", "email")
    fields = (*list_display, "active_at", "time_zone")
