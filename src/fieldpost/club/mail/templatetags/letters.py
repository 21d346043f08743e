from django import template

register = template.Library()


@register.filter
def quoted(words: object) -> str:
    """Set a member's own words apart in a letter, so that they cannot pass for the club's."""
    return "\n".join(f"> {line}" for line in str(words).strip().splitlines())
