from django.urls import path

from fieldpost.club.defaults import views

app_name = "defaults"

urlpatterns = [
    path("standing-orders/", views.index, name="index"),
    path("standing-orders/apply", views.apply, name="apply"),
]
