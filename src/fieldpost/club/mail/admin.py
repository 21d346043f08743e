from django.contrib import admin

from fieldpost.club.mail.models import Letter


@admin.register(Letter)
class LetterAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # Never the message itself: it may hold a link that resets a password.
    list_display = ("recipient", "subject", "written_at", "due_at", "attempts", "last_error")
    fields = list_display
