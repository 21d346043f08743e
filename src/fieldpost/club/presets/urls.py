from django.urls import path

from fieldpost.club.presets import views

app_name = "presets"

urlpatterns = [
    path("presets/", views.index, name="index"),
    path("presets/<int:pk>/rename", views.rename, name="rename"),
    path("presets/<int:pk>/delete", views.delete, name="delete"),
]
