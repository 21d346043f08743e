from django.urls import path

from fieldpost.club.tournaments import officer_views, views

app_name = "tournaments"

urlpatterns = [
    path("tournaments/", views.index, name="index"),
    path("tournaments/new/", officer_views.announce, name="announce"),
    path("tournaments/<int:number>/", views.tournament_page, name="tournament"),
    path("tournaments/<int:number>/enter", views.enter, name="enter"),
    path("tournaments/<int:number>/take-back", views.take_back, name="take_back"),
    path("tournaments/<int:number>/withdraw/", views.withdraw, name="withdraw"),
    path("tournaments/<int:number>/start", officer_views.start, name="start"),
    path("tournaments/<int:number>/call-off/", officer_views.call_off, name="call_off"),
    path("tournaments/<int:number>/pairings/<int:pk>/", officer_views.ruling, name="ruling"),
]
