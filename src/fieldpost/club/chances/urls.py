from django.urls import path

from fieldpost.club.chances import luck, odds

app_name = "chances"

urlpatterns = [
    path("games/<int:number>/odds", odds.attacks, name="odds"),
    path("games/<int:number>/luck.json", luck.reports, name="reports"),
    path("games/<int:number>/luck/", luck.page, name="luck"),
]
