from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.models import User
from accounts.preferences import SettingsForm as SettingsForm
from accounts.preferences import TokenForm as TokenForm


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["username", "password1", "email"])
        self.fields["username"].help_text = "Others see it only if you join the rankings."
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
        self.fields["email"].label = "E-mail (optional)"
        self.fields["email"].help_text = "Without an e-mail address, a forgotten password cannot be reset."

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        try:
            return super().try_save(request)  # type: ignore[no-any-return]
        except IntegrityError:  # The name was free when the form was checked.
            messages.warning(request, "That username was taken a moment ago. If that was you, sign in.")
            return None, redirect("account_login")


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or e-mail"
        self.fields["login"].widget.attrs["autocapitalize"] = "none"
        self.fields["remember"].label = "Keep me signed in"
        self.fields["remember"].initial = True

    def clean_login(self) -> str:
        typed: str = super().clean_login()
        return User.objects.named(typed).values_list("username", flat=True).first() or typed


class StaffLoginForm(AdminAuthenticationForm):
    """The admin's sign-in, under the same limit on failures as everyone's."""

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class _FreeUsername(forms.ModelForm[User]):
    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.named(username).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("That username is taken, perhaps in another letter case.")
        return username


class StaffAddUserForm(_FreeUsername, AdminUserCreationForm[User]):
    pass


class StaffChangeUserForm(_FreeUsername, UserChangeForm[User]):
    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        others = User.objects.exclude(pk=self.instance.pk)
        if email and others.filter(Q(email__iexact=email) | Q(emailaddress__email__iexact=email)).exists():
            raise forms.ValidationError("Another user has that address.")
        return email
