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
        if (language := get_language()) not in self.texts:
            self.texts[language] = self.node.render(context)
        return self.texts[language]


def _is_fixed(token: Token) -> bool:
    return not settings.DEBUG and bool(_FIXED.fullmatch(token.contents))  # A translator sees each edit at once.


@register.tag
def translate(parser: Parser, token: Token) -> template.Node:
    node = i18n.do_translate(parser, token)
    return _Remembered(node) if _is_fixed(token) else node


@register.tag
def blocktranslate(parser: Parser, token: Token) -> template.Node:
    node = i18n.do_block_translate(parser, token)
    has_variables = any(part.token_type == TokenType.VAR for part in node.singular)
    return _Remembered(node) if _is_fixed(token) and not has_variables else node
