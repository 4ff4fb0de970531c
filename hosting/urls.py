from django.urls import path

from hosting.views import entrance, privacy, reports

urlpatterns = [
    path("privacy/", privacy.privacy, name="privacy"),
    path("invite/<slug:key>/", entrance.invitation, name="invitation"),
    path("accounts/first-password/", entrance.first_password, name="first-password"),
    path("accounts/new-name/", entrance.new_name, name="new-name"),
    path("report/", reports.report, name="report"),
    path("report/which/", reports.which, name="report-which"),
]
