"""The board's topics and posts, and the remarks made in games. None is in the Django admin."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from fieldpost.club.games.models import Game
from fieldpost.club.members.models import Member

TITLE_LENGTH = 120
POST_LENGTH = 10_000
REMARK_LENGTH = 1000
REASON_LENGTH = 500


class Section(models.TextChoices):
    ANNOUNCEMENTS = "announcements", "Announcements"
    GENERAL = "general", "General"
    OPPONENTS = "opponents", "Opponents wanted"
    RULES = "rules", "Rules questions"
    STRATEGY = "strategy", "Strategy"
    PROPOSALS = "proposals", "Proposals"


class Message(models.Model):
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    number = models.PositiveIntegerField()
    """From 1 in each topic or channel, so that no gap tells of talk elsewhere."""
    text = models.TextField()
    key = models.UUIDField()
    """Of the form that it came in, by which a second click is known."""
    written_at = models.DateTimeField(default=timezone.now)
    hidden_for = models.TextField(blank=True)
    """The moderator's reason, for as long as it is hidden."""

    class Meta:
        abstract = True


class Topic(models.Model):
    section = models.CharField(max_length=20, choices=Section)
    title = models.CharField(max_length=TITLE_LENGTH)
    title_hidden = models.BooleanField(default=False)
    """The title is hidden with the first post."""
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    proposal_link = models.CharField(max_length=200, blank=True)
    locked = models.BooleanField(default=False)
    pinned = models.BooleanField(default=False)

    # Copied from the posts, so that lists need not read them.
    length = models.PositiveIntegerField(default=0)
    last_author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    posted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["section", "-pinned", "-posted_at"])]

    def __str__(self) -> str:
        return f"Topic {self.pk}" if self.title_hidden else self.title

    def get_absolute_url(self) -> str:
        return reverse("talk:topic", args=[self.pk])

    @property
    def replies(self) -> int:
        return self.length - 1


class Post(Message):
    topic = models.ForeignKey(Topic, models.PROTECT, related_name="posts")
    edited_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["author", "written_at"])]
        constraints = [
            models.UniqueConstraint(fields=["topic", "number"], name="one_post_a_number")
        ]

    def __str__(self) -> str:
        return f"post {self.number} of topic {self.topic_id}"

    def get_absolute_url(self) -> str:
        return reverse("talk:post", args=[self.pk])


class Wording(models.Model):
    """What a post said before an edit. It is for moderators."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="wordings")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    text = models.TextField()
    replaced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"An earlier wording of {self.post}"


class Reader(models.Model):
    """A member's place in a topic."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="readers")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    read_up_to = models.PositiveIntegerField(default=0)
    follows = models.BooleanField(null=True)
    """Undecided until they write in it or choose."""
    told_of = models.PositiveIntegerField(default=0)
    """The post that their last letter was about."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "topic"], name="one_reader")]

    def __str__(self) -> str:
        return f"{self.member} in topic {self.topic_id}"


class Channel(models.Model):
    """A game's public talk, one team's or two players'. It is stored with its first remark."""

    PUBLIC = -1
    PAIR = -2

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    team = models.SmallIntegerField(default=PUBLIC)
    pair = models.CharField(max_length=40, blank=True)
    """The numbers of two members, as `3-12`. So a substitute does not inherit a seat's talk."""
    length = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    """Goes up with every change, so that a poll need not read the remarks."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "team", "pair"], name="one_channel_a_circle")
        ]

    def __str__(self) -> str:
        return f"Talk in game {self.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("talk:channel", args=[self.game_id, self.name])

    @property
    def is_public(self) -> bool:
        return self.team == self.PUBLIC

    @property
    def name(self) -> str:
        if self.pair:
            return f"private-{self.pair}"
        return "public" if self.is_public else "team"


class Remark(Message):
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="remarks")

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["author", "written_at"])]
        constraints = [
            models.UniqueConstraint(fields=["channel", "number"], name="one_remark_a_number")
        ]

    def __str__(self) -> str:
        return f"remark {self.number} in game {self.channel.game_id}"

    def get_absolute_url(self) -> str:
        return reverse("talk:remark", args=[self.channel.game_id, self.channel.name, self.number])


class Listener(models.Model):
    """A player's place in a channel."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="listeners")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    read_up_to = models.PositiveIntegerField(default=0)
    letter_from = models.PositiveIntegerField(default=0)
    """The first remark of their latest letter."""
    letter_due_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "member"], name="one_listener")]

    def __str__(self) -> str:
        return f"{self.member} in a game's talk"
