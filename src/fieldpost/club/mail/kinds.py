from django.db import models


class Kind(models.TextChoices):
    """What a letter is about. Members choose which they get, except the first."""

    ESSENTIAL = "essential", "Your account, and warnings or rulings that concern you"
    MOVES = "moves", "It is your move"
    REPORTS = "reports", "Reports of every turn in your games, with the dice and the map"
    GAMES = "games", "Invitations, bids and results"
    REMINDERS = "reminders", "Reminders and opponents' absences"
    LADDERS = "ladders", "Challenges, matches and titles"
    TOURNAMENTS = "tournaments", "New tournaments, and those that you have entered"
    DICE = "dice", "Rolls for games played elsewhere"
    TALK = "talk", "Talk in your games, and replies on the message board"
    COUNCIL = "council", "Proposals and how the vote went"
    OFFICE = "office", "Matters that wait for you as an officer"


OPTIONAL = [kind for kind in Kind if kind != Kind.ESSENTIAL]
