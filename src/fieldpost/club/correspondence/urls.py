from django.urls import path

from fieldpost.club.correspondence import views

app_name = "correspondence"

urlpatterns = [path("games/<int:number>/new-address", views.new_address, name="new_address")]
