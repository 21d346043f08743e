from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from fieldpost.club.mail.models import Letter


@admin.register(Letter)
class LetterAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # Never the message itself: it may hold a link that resets a password.
    list_display = ("recipient", "subject", "written_at", "due_at", "attempts", "last_error")
    fields = list_display

    def get_queryset(self, request: HttpRequest) -> QuerySet[Letter]:
        return Letter.objects.exclude(topic__startswith="private ")
