from django.urls import path

from fieldpost.club.corrections import views

app_name = "corrections"

urlpatterns = [
    path("games/<int:number>/corrections/", views.index, name="index"),
    path("games/<int:number>/corrections/<int:pk>/", views.case_page, name="case"),
]
