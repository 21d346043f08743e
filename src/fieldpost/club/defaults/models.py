from django.db import models

from fieldpost.club.members.models import Member


class Defaults(models.Model):
    """They are secret, so the admin does not list them."""

    class Submarines(models.TextChoices):
        UNSAID = "", "No order"
        ESCAPE = "escape", "Submerge or withdraw at the first chance"
        FROM_AIRCRAFT = "from aircraft", "Submerge or withdraw if attacked by aircraft only"
        FIGHT = "fight", "Fight on"

    class Interceptors(models.TextChoices):
        UNSAID = "", "No order"
        RISE = "rise", "Intercept every raid"
        STAY = "stay", "Stay on the ground"

    class Asking(models.TextChoices):
        UNSAID = "", "As the edition's custom has it"
        ASK = "ask", "Ask me once, before any die"
        ATTEND = "attend", "Ask me in each battle"
        WAIVE = "waive", "Never ask me"

    member = models.OneToOneField(Member, models.CASCADE, related_name="+")
    losses = models.CharField("order of losses", max_length=200, blank=True)
    submarines = models.CharField(max_length=20, choices=Submarines, blank=True)
    interceptors = models.CharField(max_length=20, choices=Interceptors, blank=True)
    asking = models.CharField("where you have a choice", max_length=20, choices=Asking, blank=True)

    def __str__(self) -> str:
        return f"The standing orders of {self.member}"
