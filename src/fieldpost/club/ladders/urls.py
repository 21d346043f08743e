from django.urls import path

from fieldpost.club.ladders.views import challenges, ladders, members, officers

app_name = "ladders"

urlpatterns = [
    path("ladders/", ladders.index, name="index"),
    path("ladders/new/", officers.add, name="add"),
    path("ladders/<slug:slug>/", ladders.standings_page, name="standings"),
    path("ladders/<slug:slug>/matches/", ladders.matches_page, name="matches"),
    path("ladders/<slug:slug>/challenges/", ladders.challenges_page, name="challenges"),
    path("ladders/<slug:slug>/rules/", ladders.rules_page, name="rules"),
    path("ladders/<slug:slug>/<slug:what>.csv", ladders.export, name="export"),
    path("ladders/<slug:slug>/join", ladders.join, name="join"),
    path("ladders/<slug:slug>/profile", ladders.profile, name="profile"),
    path("ladders/<slug:slug>/challenge/", challenges.new, name="new_challenge"),
    path("ladders/<slug:slug>/settings/", officers.configure, name="configure"),
    path("ladders/<slug:slug>/close", officers.set_closed, {"closed": True}, name="close"),
    path("ladders/<slug:slug>/reopen", officers.set_closed, {"closed": False}, name="reopen"),
    path("challenges/<int:number>/", challenges.challenge_page, name="challenge"),
    path("challenges/<int:number>/accept", challenges.accept, name="accept"),
    path("challenges/<int:number>/decline", challenges.decline, name="decline"),
    path("challenges/<int:number>/withdraw", challenges.withdraw, name="withdraw"),
    path("matches/<int:number>/", challenges.match_page, name="match"),
    path("matches/<int:number>/stars", challenges.stars, name="stars"),
    path("members/", members.directory, name="members"),
    path("members/<str:nickname>/", members.member_page, name="member"),
    path("members/<str:nickname>/against/<str:other>/", members.head_to_head, name="head_to_head"),
]
