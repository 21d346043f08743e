"""Write the rules pages of the docs: `python -m tools.rule_docs`."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from fieldpost.house_rules import built_in
from fieldpost.referee import points
from fieldpost.rulebook import BOOKS, house, markdown
from fieldpost.rulebook.pages import page_of

FOLDER = Path(__file__).parents[1] / "docs" / "rules"
NOTICE = "<!-- Edit src/fieldpost/rulebook/text/, then run `python -m tools.rule_docs`. -->"


def documents() -> dict[str, str]:
    return {
        **{book: _book(f"Rules: {book.capitalize()}", markdown(BOOKS[book])) for book in BOOKS},
        "house-rules": _book("House rules", house.markdown(built_in())),
        "points": _points(),
    }


def _points() -> str:
    lines = [
        "<!-- Edit src/fieldpost/referee/points/, then run `python -m tools.rule_docs`. -->",
        "\n# The referee's named points\n",
        "Where a [house rule](../writing-rules.md) can plug in, with its function's arguments.",
    ]
    for name in (found.name for found in iter_modules(points.__path__)):
        module = import_module(f"{points.__name__}.{name}")
        lines.append(f"\n## `{name}`\n\n{module.__doc__}\n")
        named = vars(module).items()
        lines += (f"- `{key}` {one.doc}" for key, one in named if isinstance(one, points.Point))
    return "\n".join(lines) + "\n"


def _book(title: str, text: str) -> str:
    preface, sections = text.split("\n## ", 1)
    contents = page_of(text).contents
    links = " ·\n".join(f"[{heading}](#{anchor})" for anchor, heading in contents.items())
    return f"{NOTICE}\n\n# {title}\n\n{preface}\n{links}\n\n## {sections}"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, text in documents().items():
        (FOLDER / f"{name}.md").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
