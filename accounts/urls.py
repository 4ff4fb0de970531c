from django.urls import include, path, re_path

from accounts import views

urlpatterns = [
    path("keep-signed-in/", views.keep_signed_in, name="keep-signed-in"),
    # These three replace allauth's own.
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmAddress.as_view(), name="account_confirm_email"),
    path("password/reset/", views.AskForReset.as_view(), name="account_reset_password"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetPassword.as_view(),
        name="account_reset_password_from_key",
    ),
    path("", include("allauth.urls")),
]
