from django.urls import path

from fieldpost.club.history import views

app_name = "history"

urlpatterns = [
    path("games/<int:number>/history/", views.page, name="now"),
    path("games/<int:number>/history/outline", views.outline, name="outline"),
    path("games/<int:number>/history/<slug:name>", views.page, name="position"),
    path("games/<int:number>/history/<slug:name>/state", views.step, name="step"),
    path("games/<int:number>/history/<slug:name>/odds", views.odds, name="odds"),
    path("games/<int:number>/charts/", views.charts, name="charts"),
]
