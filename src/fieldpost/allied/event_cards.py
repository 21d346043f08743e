"""The 25 event cards, of which each round from the first reveals one."""

from msgspec import Struct


class EventCard(Struct, frozen=True):
    name: str
    count: int
    text: str
    levels: int = 0
    actions: int = 0
    industry: int = 0
    armies: int = 0
    wind: str = ""
    """The way in which fleets may take two steps."""


_EVENTS = (
    EventCard("Escalation", 5, "The escalation level rises by 1, but not past 4.", levels=1),
    EventCard("Good Atmosphere", 1, "Everyone has 5 more actions this round.", actions=5),
    EventCard("Economic Miracle", 1, "Everyone's stock grows by 5 I.", industry=5),
    EventCard(
        "War Propaganda",
        1,
        "Everyone gets a free army, and may say where with a line such as `// army WEU`.",
        armies=1,
    ),
    EventCard("East Wind", 1, "A fleet may take two steps west for one action.", wind="west"),
    EventCard("West Wind", 1, "A fleet may take two steps east for one action.", wind="east"),
    EventCard("Blank", 15, "Nothing happens."),
)

EVENT_CARDS = {event.name: event for event in _EVENTS}
EVENT_DECK = tuple(sorted(event.name for event in _EVENTS for _ in range(event.count)))


def event_named(name: str | None) -> EventCard:
    return EVENT_CARDS[name or "Blank"]
