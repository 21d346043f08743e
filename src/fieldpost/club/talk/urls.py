from django.urls import path

from fieldpost.club.talk import board_views, game_views

app_name = "talk"

urlpatterns = [
    path("board/", board_views.board, name="board"),
    path("games/<int:number>/talk/<slug:name>/", game_views.channel, name="channel"),
    path("games/<int:number>/talk/<slug:name>/read", game_views.mark_read, name="heard"),
    path("games/<int:number>/talk/<slug:name>/<int:place>/", game_views.remark, name="remark"),
]
