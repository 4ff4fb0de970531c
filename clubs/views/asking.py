"""A question before a step that cannot be taken back."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def unconfirmed(request: HttpRequest) -> bool:
    return not request.POST.get("confirmed")


def ask(request: HttpRequest, question: str, back: str, **context: Any) -> HttpResponse:
    """Put one of clubs/_questions.html on a page, which posts the same form again."""
    return render(request, "clubs/ask.html", {"question": f"clubs/_questions.html#{question}", "back": back, **context})
