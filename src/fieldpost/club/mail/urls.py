from django.urls import path

from fieldpost.club.mail import views

app_name = "mail"

urlpatterns = [path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe")]
