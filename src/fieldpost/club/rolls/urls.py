from django.urls import path

from fieldpost.club.rolls import marti
from fieldpost.club.rolls.dialects import DIALECTS
from fieldpost.club.rolls.views import battles, checking, logs, plain, triplea

app_name = "rolls"

urlpatterns = [
    path("dice/", logs.index, name="index"),
    path("games/<int:number>/rolls/", logs.game, name="game"),
    path("dice/books/<int:book>/", logs.book, name="book"),
    path("dice/books/<int:book>.txt", logs.download, name="download"),
    path("dice/books/<int:book>/<int:number>/", checking.roll, name="roll"),
    path("dice/books/<int:book>/<int:number>.txt", checking.slip, name="slip"),
    path("dice/books/<int:book>/<int:number>/battle/", battles.reading, name="reading"),
    path("dice/battles/new/", battles.set_up, name="new_battle"),
    path("dice/battles/<int:number>/", battles.battle, name="battle"),
    path("dice/battles/<int:number>/answer", battles.answer, name="answer"),
    path("dice/check/", checking.check, name="check"),
    path("dice/roll/", plain.roller, name="plain"),
    path("dice/triplea/", triplea.instructions, name="triplea"),
    path("dice/triplea/fieldpost.properties", triplea.properties, name="properties"),
    *(path(route.removeprefix("/"), marti.serve) for route in DIALECTS),
]
