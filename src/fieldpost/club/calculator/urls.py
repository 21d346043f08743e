from django.urls import path

from fieldpost.club.calculator import views

app_name = "calculator"

urlpatterns = [
    path("odds/", views.index, name="index"),
    path("odds/fragment", views.fragment, name="fragment"),
]
