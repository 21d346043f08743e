from django.urls import path

from fieldpost.club.games import api, maps, pages, views

app_name = "games"

# The game's own page is routed by the lobby, and `live` is served in front of Django.
urlpatterns = [
    path("games/<int:number>/state", api.state, name="state"),
    path("games/<int:number>/history", api.history, name="history"),
    path("games/<int:number>/offers", api.offers, name="offers"),
    path("games/<int:number>/standing", api.standing, name="standing"),
    path("games/<int:number>/orders", api.orders, name="orders"),
    path("games/<int:number>/check", api.check, name="check"),
    path("games/<int:number>/undo", api.undo, name="undo"),
    path("games/<int:number>/record.txt", views.record, name="record"),
    path("games/<int:number>/dice", views.dice, name="dice"),
    path("games/<int:number>/about", pages.about, name="about"),
    path("games/<int:number>/team", pages.team, name="team"),
    path("games/<int:number>/concede", pages.concede, name="concede"),
    path("games/<int:number>/play-on", pages.play_on, name="play_on"),
    path("games/<int:number>/moved", pages.moved, name="moved"),
    path("games/<int:number>/report", pages.report, name="report"),
    path("games/<int:number>/dispute", pages.dispute, name="dispute"),
    path("games/<int:number>/ruling", pages.ruling, name="ruling"),
    path("maps/units.svg", maps.units, name="units"),
    path("maps/<slug:board>.svg", maps.base, name="map"),
    path("maps/<slug:board>.json", maps.layout, name="layout"),
]
