from django.urls import path

from fieldpost.club.lobby import views

app_name = "lobby"

urlpatterns = [
    path("", views.home, name="home"),
    path("games/", views.all_games, name="games"),
    path("games/new/", views.new_game, name="new"),
    path("games/<int:number>/", views.game_page, name="game"),
    path("games/<int:number>/join", views.join, name="join"),
    path("games/<int:number>/decline", views.decline, name="decline"),
    path("games/<int:number>/withdraw", views.withdraw, name="withdraw"),
]
