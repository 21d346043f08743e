from django.urls import path

from fieldpost.club.talk import api, board_views, game_views, moderator_views

app_name = "talk"

urlpatterns = [
    path("board/", board_views.board, name="board"),
    path("board/read", board_views.mark_all_read, name="all_read"),
    path("board/search/", board_views.search, name="search"),
    path("board/topics/<int:number>/", board_views.topic, name="topic"),
    path("board/topics/<int:number>/unread/", board_views.unread, name="unread"),
    path("board/topics/<int:number>/reply/", board_views.reply, name="reply"),
    path("board/topics/<int:number>/read", board_views.mark_read, name="read"),
    path("board/topics/<int:number>/follow", board_views.follow, name="follow"),
    path("board/topics/<int:number>/moderate/", moderator_views.topic, name="moderate_topic"),
    path("board/posts/<int:number>/", board_views.post, name="post"),
    path("board/posts/<int:number>/edit/", board_views.edit, name="edit"),
    path("board/posts/<int:number>/moderate/", moderator_views.post, name="moderate_post"),
    path("board/<slug:name>/", board_views.section, name="section"),
    path("board/<slug:name>/new/", board_views.new_topic, name="new_topic"),
    path("games/<int:number>/talk/state", api.state, name="state"),
    path("games/<int:number>/talk/say", api.say, name="say"),
    path("games/<int:number>/talk/seen", api.seen, name="seen"),
    path("games/<int:number>/talk/<slug:name>/", game_views.channel, name="channel"),
    path("games/<int:number>/talk/<slug:name>/read", game_views.mark_read, name="heard"),
    path("games/<int:number>/talk/<slug:name>/<int:place>/", game_views.remark, name="remark"),
    path(
        "games/<int:number>/talk/public/<int:place>/moderate/",
        moderator_views.remark,
        name="moderate_remark",
    ),
]
