from django.urls import path

from fieldpost.club.computer import views

app_name = "computer"

urlpatterns = [
    path("computer/", views.new_game, name="new"),
    path("games/<int:number>/stop", views.stop, name="stop"),
]
