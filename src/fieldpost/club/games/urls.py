from django.urls import path

from fieldpost.club.games import api, maps, views

app_name = "games"

# The game's own page is routed by the lobby, and `live` is served in front of Django.
urlpatterns = [
    path("games/<int:number>/state", api.state, name="state"),
    path("games/<int:number>/history", api.history, name="history"),
    path("games/<int:number>/offers", api.offers, name="offers"),
    path("games/<int:number>/standing", api.standing, name="standing"),
    path("games/<int:number>/orders", api.orders, name="orders"),
    path("games/<int:number>/undo", api.undo, name="undo"),
    path("games/<int:number>/record.txt", views.record, name="record"),
    path("games/<int:number>/dice", views.dice, name="dice"),
    path("maps/units.svg", maps.units, name="units"),
    path("maps/<slug:board>.svg", maps.base, name="map"),
    path("maps/<slug:board>.json", maps.layout, name="layout"),
]
