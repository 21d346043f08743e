from django.urls import path

from fieldpost.club.rules import views

app_name = "rules"

urlpatterns = [
    path("rules/", views.index, name="index"),
    path("rules/house-rules/", views.house_rules, name="house"),
    path("rules/<slug:edition>/", views.edition, name="edition"),
]
