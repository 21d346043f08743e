from django.urls import path

from fieldpost.club.sandbox import api, plan_api, views

app_name = "sandbox"

BOARD_ROUTES = (
    api.state,
    api.history,
    api.offers,
    api.standing,
    api.odds,
    api.check,
    api.orders,
    api.undo,
    api.back,
    api.reset,
)

urlpatterns = [
    path("sandboxes/", views.index, name="index"),
    path("sandboxes/<int:pk>/", views.board, name="board"),
    path("sandboxes/<int:pk>/close", views.close, name="close"),
    path("sandboxes/<int:pk>/keep", views.choose_turn, name="keep"),
    *(path(f"sandboxes/<int:pk>/{route.__name__}", route) for route in BOARD_ROUTES),
    path("games/<int:number>/sandbox", views.open_sandbox, name="open"),
    path("games/<int:number>/plans/", views.plans, name="plans"),
    path("games/<int:number>/plans/due", plan_api.due, name="due"),
    path("games/<int:number>/plans/play", plan_api.play, name="play"),
    path("games/<int:number>/plans/<slug:power>/<int:round_>", views.plan, name="plan"),
]
