from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from fieldpost.club.officers.views import become_administrator

handler400 = "fieldpost.club.rolls.marti.bad_request"
handler500 = "fieldpost.club.outages.server_error"

# The admin's own sign-in page would get round the limit on failed attempts.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    # Early, since it shares some addresses with the apps below and passes their games on.
    path("", include("fieldpost.club.rounds.urls")),
    path("", include("fieldpost.club.lobby.urls")),
    path("", include("fieldpost.club.games.urls")),
    path("", include("fieldpost.club.chances.urls")),
    path("", include("fieldpost.club.history.urls")),
    path("", include("fieldpost.club.sandbox.urls")),
    path("", include("fieldpost.club.rules.urls")),
    path("", include("fieldpost.club.presets.urls")),
    path("", include("fieldpost.club.members.urls")),
    path("", include("fieldpost.club.mail.urls")),
    path("", include("fieldpost.club.officers.urls")),
    path("", include("fieldpost.club.ladders.urls")),
    path("", include("fieldpost.club.rankings.urls")),
    path("", include("fieldpost.club.imports.urls")),
    path("", include("fieldpost.club.rolls.urls")),
    path("", include("fieldpost.club.talk.urls")),
    path("", include("fieldpost.club.clocks.urls")),
    path("", include("fieldpost.club.defaults.urls")),
    path("", include("fieldpost.club.correspondence.urls")),
    path("", include("fieldpost.club.calculator.urls")),
    path("", include("fieldpost.club.tournaments.urls")),
    path("", include("fieldpost.club.corrections.urls")),
    path("", include("fieldpost.club.council.urls")),
    path("", include("fieldpost.club.webhooks.urls")),
    path("", include("fieldpost.club.computer.urls")),
    path("", include("fieldpost.club.privacy.urls")),
    # After the dice server, since it answers for every other address under /api/.
    path("", include("fieldpost.club.api.urls")),
    path("accounts/", include("allauth.account.urls")),
    path("administrator/<str:token>/", become_administrator, name="become_administrator"),
    path("admin/", admin.site.urls),
]
