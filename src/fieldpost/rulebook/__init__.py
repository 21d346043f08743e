"""The rules of each edition in prose, for the club's pages and for the docs.

`text/books/` has a Markdown file for each book. It includes the parts that editions share, which
choose their paragraphs by the named rules and take every figure from the definitions.
"""

from fieldpost.rulebook.books import BOOKS, markdown
from fieldpost.rulebook.pages import Page, page

__all__ = ["BOOKS", "Page", "markdown", "page"]
