from django.urls import include, path, re_path

from accounts.views import ConfirmAddress

urlpatterns = [
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", ConfirmAddress.as_view()),  # Ahead of allauth's own.
    path("", include("allauth.urls")),
]
