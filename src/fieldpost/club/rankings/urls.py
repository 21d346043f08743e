from django.urls import path

from fieldpost.club.rankings import views

app_name = "rankings"

urlpatterns = [path("rankings/<slug:edition>/", views.standings_page, name="standings")]
