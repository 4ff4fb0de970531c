from django.urls import include, path, re_path

from accounts.views import ConfirmAddress

urlpatterns = [
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", ConfirmAddress.as_view(), name="account_confirm_email"
    ),  # Ahead of allauth's own.
    path("", include("allauth.urls")),
]
