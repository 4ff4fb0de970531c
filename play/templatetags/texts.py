"""Django's `translate` and `blocktranslate`, except that a text with nothing to fill in is looked up only once."""

import re

from django import template
from django.conf import settings
from django.template.base import Parser, Token, TokenType
from django.templatetags import i18n
from django.utils.translation import get_language

register = template.Library()

_QUOTED = r"""("[^"]*"|'[^']*')"""
_FIXED = re.compile(rf"(translate {_QUOTED}|blocktranslate( trimmed)?)( context {_QUOTED})?")


class _Remembered(template.Node):
    def __init__(self, node: template.Node) -> None:
        self.node = node
        self.texts: dict[str, str] = {}

    def render(self, context: template.Context) -> str:
        if (language := _language_of(context)) not in self.texts:
            self.texts[language] = self.node.render(context)
        return self.texts[language]


def _language_of(context: template.Context) -> str:
    """Asked once a page, since asking Django costs half as much as a lookup."""
    kept = vars(context)
    return kept.get("_language") or kept.setdefault("_language", get_language())  # type: ignore[no-any-return]


def _is_fixed(parser: Parser, token: Token) -> bool:
    if settings.DEBUG:  # A translator sees each edit at once.
        return False
    in_another_language = any(command == "language" for command, _ in parser.command_stack)
    return not in_another_language and bool(_FIXED.fullmatch(token.contents))


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    node = i18n.do_translate(parser, token)
    return _Remembered(node) if _is_fixed(parser, token) else node


@register.tag
def blocktranslate(parser: Parser, token: Token) -> template.Node:
    node = i18n.do_block_translate(parser, token)
    has_variables = any(part.token_type == TokenType.VAR for part in node.singular)
    return _Remembered(node) if _is_fixed(parser, token) and not has_variables else node
