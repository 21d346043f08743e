from django.urls import path

from fieldpost.club.rules import views

app_name = "rules"

urlpatterns = [
    path("rules/", views.index, name="index"),
    path("rules/<slug:edition>/", views.edition, name="edition"),
]
