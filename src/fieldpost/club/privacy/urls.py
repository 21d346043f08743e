from django.urls import path

from fieldpost.club.privacy import views

app_name = "privacy"

urlpatterns = [
    path("settings/data/", views.index, name="index"),
    path("settings/data/export.zip", views.export, name="export"),
    path("settings/data/erase/", views.erase, name="erase"),
    path("officers/accounts/erase/", views.erase_for, name="erase_for"),
]
