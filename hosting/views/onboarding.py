"""Accepting an invitation, replacing a first password, and choosing a new name."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError, transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import admission
from accounts.http import Missing
from accounts.models import User
from accounts.sessions import return_address
from accounts.sessions.remembering import keep_signed_in
from hosting import renaming
from hosting.forms import FirstPasswordForm, NewNameForm
from hosting.models import Invitation


def _admits(key: str) -> bool:
    return Invitation.objects.usable().filter(key=key).exists()


def _use_place(request: HttpRequest, user: User, key: str) -> bool:
    return bool(Invitation.objects.usable().filter(key=key).update(used=F("used") + 1))


@admission.invitation(_admits, _use_place)
@require_safe
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("title")
    if _admits(key):
        return redirect_to_login(request.path, "account_signup")
    if (spent := Invitation.objects.filter(key=key).first()) is None:
        raise Missing(_("There is no such invitation. It may have been withdrawn, or the link may be cut short."))
    if spent.used >= spent.places:
        raise Missing(_("All the places on this invitation are taken. If one of them is yours, sign in."))
    raise Missing(_("This invitation has ended. Ask whoever sent it for a new one."))


@login_required
def first_password(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    if not user.must_change_password:
        return _redirect_to_next(request)
    initial = {"remember": not request.session.get_expire_at_browser_close()}
    form = FirstPasswordForm(data=request.POST if request.method == "POST" else None, user=user, initial=initial)
    if not form.is_valid():
        return render(request, "hosting/first_password.html", {"form": form})
    user.set_password(form.cleaned_data["password1"])
    user.must_change_password = False
    user.save(update_fields=["password", "must_change_password"])
    auth.update_session_auth_hash(request, user)
    keep_signed_in(request, form.cleaned_data["remember"])
    messages.success(request, _("Your password is set. Use it from now on."))
    return _redirect_to_next(request)


@login_required
def new_name(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    if not user.refused_name:
        return _redirect_to_next(request)
    form = NewNameForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with transaction.atomic():
                renaming.rename(user, form.cleaned_data["username"])
        except IntegrityError:
            user.refresh_from_db()
            form.add_error("username", _("That username was taken a moment ago. Please choose another."))
        else:
            messages.success(request, _("You are now %(name)s. Sign in with that name.") % {"name": user.username})
            return _redirect_to_next(request)
    return render(request, "hosting/new_name.html", {"form": form})


def _redirect_to_next(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    return redirect(wanted if return_address.is_own_path(wanted) else "title")
