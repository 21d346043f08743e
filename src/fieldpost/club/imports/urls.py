from django.urls import path

from fieldpost.club.imports import views

app_name = "imports"

urlpatterns = [
    path("ladders/<slug:slug>/import/", views.upload, name="upload"),
    path("imports/<int:number>/", views.preview, name="preview"),
    path("imports/<int:number>/faults.csv", views.faults, name="faults"),
    path("imports/<int:number>/answer", views.answer, name="answer"),
    path("imports/<int:number>/refer", views.refer, name="refer"),
    path("imports/<int:number>/confirm", views.confirm, name="confirm"),
    path("imports/<int:number>/discard", views.discard, name="discard"),
]
