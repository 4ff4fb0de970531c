from django.urls import include, path

from profiles.views import data, language, settings, stats

of_settings = [
    path("", settings.settings, name="settings"),
    path("switch/", settings.switch, name="switch"),
    path("language/", language.choose, name="language"),
    path("time-zone/", settings.time_zone, name="time-zone"),
    path("rankings/", settings.rankings, name="opt-in"),
    path("tokens/", settings.make_token, name="make-token"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke-token"),
    path("data.json", data.download, name="download-data"),
    path("delete-records/", data.delete_records, name="delete-records"),
    path("delete-account/", data.delete_account, name="delete-account"),
]

urlpatterns = [
    path("stats/", stats.stats, name="stats"),
    path("stats/habits/", stats.habits, name="habit-stats"),
    path("settings/", include(of_settings)),
]
