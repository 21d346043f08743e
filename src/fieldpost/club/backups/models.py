from django.db import models


class ClubKey(models.Model):
    """The public half of the key that this database's games name. There is one row."""

    public = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.public
