"""Confirmation pages and form errors. Each is shown by a GET, so that Back and reload work."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.http import Forbidden, Missing
from clubs.forms import NameForm

View = Callable[..., HttpResponse]
_LONGEST_ECHO = 200  # A refused name is cut to this length, so that the URL is short enough for any server.


def confirmation_view(view: View) -> View:
    """For a view that asks on a GET and acts on a confirmed POST.

    Back leads to a question that is already answered, so one that no longer applies goes on to the list of clubs.
    """

    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except (Missing, Forbidden):
            if request.method == "POST":
                raise
            return redirect("clubs")

    return wrapper


def unconfirmed(request: HttpRequest) -> bool:
    return not request.POST.get("confirmed")


def ask(request: HttpRequest, question: str, back: str, **context: Any) -> HttpResponse:
    """Show one of clubs/_questions.html. A POST is redirected to it."""
    if request.method == "POST":
        member = context.get("member")
        return redirect(f"{request.path}?member={member.pk}" if member else request.path)
    return render(request, "clubs/ask.html", {"question": f"clubs/_questions.html#{question}", "back": back, **context})


def refuse_name(request: HttpRequest, page: str, *arguments: Any) -> HttpResponse:
    """Redirect to the form's page, where `name_form` says what is wrong with the name."""
    return redirect(reverse(page, args=arguments, query={"name": request.POST.get("name", "")[:_LONGEST_ECHO]}))


def name_form(request: HttpRequest, initial: str = "") -> NameForm:
    return NameForm(request.GET if "name" in request.GET else None, initial={"name": initial})
