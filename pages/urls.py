from django.urls import include, path

from pages import downloads, help, imports, offline, replays, sidebar, title

of_a_run = [
    path("replay/", replays.own, name="replay"),
    path("record.json", downloads.record, name="record"),
    path("replay.vrs", downloads.verse_replay, name="record-2048verse"),
    path("delete/", imports.delete, name="delete-import"),
    path("bots/<str:name>/", replays.bot, name="bot-replay"),
]

urlpatterns = [
    path("", title.title, name="title"),
    path("rankings/replay/<uuid:run_id>/", replays.ranked, name="ranked-replay"),
    path("clubs/replay/<uuid:run_id>/", replays.ranked, name="club-replay"),
    path("r/<str:code>/replay/<int:try_id>/", replays.in_room, name="room-replay"),
    path("beside/", sidebar.sidebar, name="beside"),
    path("import/", imports.page, name="import"),
    path("help/", help.help_page, name="help"),
    path("help/bots/", help.bots, name="bots"),
    path("kit/", offline.bundle, name="kit"),
    path("sw.js", offline.worker, name="service-worker"),
    path("manifest.webmanifest", help.manifest, name="manifest"),
    path("games/<uuid:run_id>/", include(of_a_run)),
]
