from allauth.account.models import EmailAddress
from django.contrib import admin
from django.urls import include, path

from accounts.forms import StaffLoginForm
from hosting.views.spreadsheets import spreadsheet
from play.views.status import status

admin.site.login_form = StaffLoginForm
admin.site.unregister(EmailAddress)  # Staff change an address on its user.

urlpatterns = [
    path("", include("play.urls")),
    path("", include("dailies.urls")),
    path("", include("training.urls")),
    path("", include("hosting.urls")),
    path("", include("clubs.urls")),
    path("trophies/", include("trophies.urls")),
    path("rankings/", include("rankings.urls")),
    path("api/", include("play.api.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/status/", admin.site.admin_view(status), name="status"),
    path("admin/csv/<slug:table>.csv", admin.site.admin_view(spreadsheet), name="csv"),
    path("admin/", admin.site.urls),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
