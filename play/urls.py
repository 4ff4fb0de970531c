from django.urls import include, path

from play.views import (
    beside,
    challenges,
    data,
    help,
    language,
    moves,
    offline,
    replays,
    results,
    runs,
    settings,
    stats,
    title,
)

of_a_run = [
    path("", runs.run, name="run"),
    path("moves/", moves.moves, name="moves"),
    path("finish/", runs.finish, name="finish"),
    path("try/", runs.try_from, name="try-from"),
    path("aftermath/", results.aftermath, name="aftermath"),
    path("ladder/", results.ladder, name="ladder"),
    path("replay/", replays.own, name="replay"),
    path("record.json", replays.download, name="record"),
    path("review/", replays.review, name="review"),
    path("review/new/", replays.ask_review, name="ask-review"),
    path("bots/<str:name>/", replays.bot, name="bot-replay"),
]

of_settings = [
    path("", settings.settings, name="settings"),
    path("switch/", settings.switch, name="switch"),
    path("language/", language.choose, name="language"),
    path("time-zone/", settings.time_zone, name="time-zone"),
    path("rankings/", settings.rankings, name="opt-in"),
    path("tokens/", settings.make_token, name="make-token"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke-token"),
    path("data.json", data.download, name="download-data"),
    path("data/", data.preparation, name="prepare-data"),
    path("data/prepared.json", data.prepared, name="prepared-data"),
    path("delete-records/", data.delete_records, name="delete-records"),
    path("delete-account/", data.delete_account, name="delete-account"),
]

urlpatterns = [
    path("", title.title, name="title"),
    path("play/<slug:mode>/", runs.play, name="play"),
    path("play/<slug:mode>/new/", runs.start, name="start"),
    path("dailies/<int:number>/practice/", runs.practise, name="practise"),
    path("games/<uuid:run_id>/", include(of_a_run)),
    path("rankings/replay/<uuid:run_id>/", replays.ranked, name="ranked-replay"),
    path("clubs/replay/<uuid:run_id>/", replays.ranked, name="club-replay"),
    path("challenges/<slug:key>/play/", challenges.attempt, name="play-challenge"),
    path("challenges/<slug:key>/rematch/", challenges.rematch, name="rematch"),
    path("rankings/verdict/<uuid:run_id>/", results.verdict, name="verdict"),
    path("beside/", beside.beside, name="beside"),
    path("stats/", stats.stats, name="stats"),
    path("settings/", include(of_settings)),
    path("help/", help.help_page, name="help"),
    path("help/bots/", help.bots, name="bots"),
    path("kit/", offline.kit, name="kit"),
    path("sw.js", offline.worker, name="service-worker"),
    path("manifest.webmanifest", help.manifest, name="manifest"),
]
