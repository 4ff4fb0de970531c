from django.urls import include, path, re_path

from accounts.views import ConfirmAddress, keep_signed_in

urlpatterns = [
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", ConfirmAddress.as_view(), name="account_confirm_email"
    ),  # Ahead of allauth's own.
    path("keep-signed-in/", keep_signed_in, name="keep-signed-in"),
    path("", include("allauth.urls")),
]
