"""Tags for the small patterns of markup that many pages repeat."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def card(content: str, heading_id: str, heading: str) -> SafeString:
    """A section that screen readers name by its heading."""
    markup = '<section class="card stack" aria-labelledby="{0}"><h2 id="{0}">{1}</h2>{2}</section>'
    return format_html(markup, heading_id, heading, content)


@register.simple_tag
def fact(name: str, value: str) -> SafeString:
    """A figure under its name, in a `<dl class="facts">`."""
    return format_html("<div><dt>{}</dt> <dd>{}</dd></div>", name, value)


@register.simple_tag
def columns(*names: str) -> SafeString:
    """A table's head."""
    return format_html("<thead><tr>{}</tr></thead>", format_html_join("", '<th scope="col">{}</th>', zip(names)))


@register.simple_tag
def keys(action: str, *rows: str) -> SafeString:
    """An entry in a list of shortcuts. Spaces part the keys of a row."""
    marked = (format_html_join(" ", "<kbd>{}</kbd>", zip(row.split())) for row in rows)
    return format_html("<dt>{}</dt>{}", action, format_html_join("", '<dd translate="no">{}</dd>', zip(marked)))
