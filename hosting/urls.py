from django.urls import path

from hosting.views import onboarding, privacy, reports

urlpatterns = [
    path("privacy/", privacy.privacy, name="privacy"),
    path("invite/<slug:key>/", onboarding.invitation, name="invitation"),
    path("accounts/first-password/", onboarding.first_password, name="first-password"),
    path("accounts/new-name/", onboarding.new_name, name="new-name"),
    path("report/", reports.report, name="report"),
    path("report/which/", reports.which, name="report-which"),
]
