from django.urls import path

from fieldpost.club.webhooks import views

app_name = "webhooks"
urlpatterns = [
    path("settings/webhook/", views.webhook, name="webhook"),
    path("settings/webhook/test", views.send_test, name="test"),
    path("settings/webhook/remove", views.remove, name="remove"),
]
