from django.urls import path

from fieldpost.club.ladders import views

app_name = "ladders"

urlpatterns = [
    path("ladders/", views.index, name="index"),
    path("members/", views.members, name="members"),
    path("members/<str:nickname>/", views.member, name="member"),
]
