from django.urls import path

from fieldpost.club.members import views

app_name = "members"

urlpatterns = [path("settings/", views.own_settings, name="settings")]
