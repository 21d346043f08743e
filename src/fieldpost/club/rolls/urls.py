from django.urls import path

from fieldpost.club.rolls import views

app_name = "rolls"

urlpatterns = [
    path("dice/", views.index, name="index"),
    path("games/<int:number>/rolls/", views.game, name="game"),
]
