from django.urls import path

from fieldpost.club.officers import views

app_name = "officers"

urlpatterns = [
    path("officers/", views.index, name="index"),
    path("officers/appoint/", views.appoint, name="appoint"),
    path("officers/remove/", views.remove, name="remove"),
    path("officers/log/", views.log, name="log"),
    path("officers/duplicates/", views.duplicates, name="duplicates"),
    path("officers/accounts/", views.unclaimed, name="accounts"),
    path("officers/accounts/address/", views.give_address, name="give_address"),
    path("officers/accounts/rename/", views.rename, name="rename"),
]
