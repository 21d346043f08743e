from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from fieldpost.club.games import pages
from fieldpost.club.games import views as two_sided
from fieldpost.club.history import views as history
from fieldpost.club.lobby import views as lobby
from fieldpost.club.members.access import View
from fieldpost.club.rounds import actions, api, views
from fieldpost.club.rounds.models import Sitting

app_name = "rounds"


def shared(address: str, ours: View, theirs: View) -> URLPattern:
    """An address that every game has. A game of two sides is passed on."""

    def view(request: HttpRequest, number: int) -> HttpResponse:
        is_ours = Sitting.objects.filter(game__number=number).exists()
        return (ours if is_ours else theirs)(request, number=number)

    return path(f"games/<int:number>/{address}", view)


urlpatterns = [
    path("games/new/<slug:edition>/", views.new_game, name="new"),
    shared("", views.game_page, lobby.game_page),
    shared("about", views.about, pages.about),
    shared("history/", views.history, history.page),
    shared("record.txt", views.record, two_sided.record),
    shared("dice", views.shuffles, two_sided.dice),
    shared("concede", actions.resign, pages.concede),
    shared("ruling", views.ruling, pages.ruling),
    path("games/<int:number>/seats/join", actions.join, name="join"),
    path("games/<int:number>/seats/invite", actions.invite, name="invite"),
    path("games/<int:number>/seats/leave", actions.step_back, name="step_back"),
    path("games/<int:number>/seats/start", actions.start, name="start"),
    path("games/<int:number>/seats/fill", actions.fill, name="fill"),
    path("games/<int:number>/seats/take", actions.take_over, name="take_over"),
    path("games/<int:number>/write", actions.write, name="write"),
    path("games/<int:number>/vote", actions.vote, name="vote"),
    path("games/<int:number>/rounds/<int:round_>/", views.history, name="round"),
    path("games/<int:number>/rounds/<int:round_>/map.png", views.picture, name="picture"),
    path("games/<int:number>/rounds/<int:round_>/state", api.past, name="past"),
    *(
        path(f"games/<int:number>/rounds/{view.__name__}", view)
        for view in (api.state, api.log, api.preview, api.orders, api.vote, api.resign, api.take)
    ),
]
