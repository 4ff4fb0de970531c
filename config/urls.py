from allauth.account.models import EmailAddress
from django.contrib import admin
from django.urls import include, path

from accounts.forms.sign_in import StaffLoginForm
from hosting.views.spreadsheets import spreadsheet
from rooms.events import events
from server.status import status

admin.site.login_form = StaffLoginForm
admin.site.unregister(EmailAddress)  # Staff change an address on its user.

urlpatterns = [
    path("", include("play.urls")),
    path("", include("pages.urls")),
    path("", include("profiles.urls")),
    path("", include("dailies.urls")),
    path("", include("coach.urls")),
    path("", include("hosting.urls")),
    path("", include("clubs.urls")),
    path("", include("rooms.urls")),
    path("r/<str:code>/events/", events, name="room-events"),
    path("trophies/", include("trophies.urls")),
    path("rankings/", include("rankings.urls")),
    path("api/", include("api.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/status/", admin.site.admin_view(status), name="status"),
    path("admin/csv/<slug:table>.csv", admin.site.admin_view(spreadsheet), name="csv"),
    path("admin/", admin.site.urls),
]

handler400 = "server.http.errors.bad_request"
handler403 = "server.http.errors.forbidden"
handler404 = "server.http.errors.not_found"
handler500 = "server.http.errors.server_error"
