"""Write the rules pages of the docs: `python -m tools.rule_docs`."""

from pathlib import Path

from fieldpost.rulebook import BOOKS, markdown, page

FOLDER = Path(__file__).parents[1] / "docs" / "rules"
NOTICE = "<!-- Edit src/fieldpost/rulebook/text/, then run `python -m tools.rule_docs`. -->"


def document(book: str) -> str:
    preface, sections = markdown(BOOKS[book]).split("\n## ", 1)
    contents = page(BOOKS[book][0]).contents
    links = " ·\n".join(f"[{heading}](#{anchor})" for anchor, heading in contents.items())
    return f"{NOTICE}\n\n# Rules: {book.capitalize()}\n\n{preface}\n{links}\n\n## {sections}"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for book in BOOKS:
        (FOLDER / f"{book}.md").write_text(document(book), "utf-8")


if __name__ == "__main__":
    main()
