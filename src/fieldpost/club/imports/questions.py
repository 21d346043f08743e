"""What the files cannot settle, and the officer is asked."""

from collections.abc import Mapping
from typing import NamedTuple

from fieldpost.club.imports.reading import dates
from fieldpost.club.imports.reading.records import Calendar


class Question(NamedTuple):
    name: str
    words: str
    choices: Mapping[str, tuple[str, str]]
    """The title and the hint of each answer."""


RATINGS = Question(
    "ratings",
    "What do the imported ratings mean?",
    {
        "final": (
            "They are the final ratings",
            "The old results are already in them. They count as wins and losses, and move nothing.",
        ),
        "opening": (
            "They are the ratings before the results",
            "The old results are played through from them, under this ladder's rules.",
        ),
    },
)
EARNED = Question(
    "earned",
    "Some members already have another rating on this ladder. Which one stands?",
    {
        "keep": ("Keep the one here", "The file's rating is not used for them."),
        "replace": ("Use the file's", "Their games here are valued again, starting from it."),
    },
)
NAMESAKES = Question(
    "namesakes",
    "Some nicknames belong to members here who have another address. Are they the same people?",
    {
        "same": ("Yes, the same", "They get the ratings and results, and keep their address here."),
        "other": ("No, other people", "They get new accounts, with a number after the nickname."),
    },
)


def date_order(calendar: Calendar) -> Question:
    sheet, text = calendar.sheet, calendar.doubtful
    choices = {}
    for order in calendar.orders:
        when = dates.attempt(text, order, calendar.now.year)
        choices[order.value] = (order.capitalize(), f"{text} is {when or 'then not a date'}.")
    name = "joined" if sheet.holds_members else "dates"
    return Question(name, f"How are the dates in {sheet.name} written?", choices)


class Questions:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self.answers = answers
        self.asked: dict[str, Question] = {}

    def ask(self, question: Question) -> str:
        """The answer, or nothing while there is none."""
        self.asked[question.name] = question
        answer = self.answers.get(question.name, "")
        return answer if answer in question.choices else ""

    @property
    def with_answers(self) -> list[tuple[Question, str]]:
        return [(question, self.ask(question)) for question in list(self.asked.values())]

    @property
    def are_open(self) -> bool:
        return not all(answer for _, answer in self.with_answers)
