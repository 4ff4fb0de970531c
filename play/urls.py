from django.urls import include, path

from play.views import challenges, guided, moves, positions, questions, results, rooms, runs

of_a_run = [
    path("", runs.run, name="run"),
    path("moves/", moves.moves, name="moves"),
    path("finish/", runs.finish, name="finish"),
    path("ask/end/", questions.end, name="ask-end"),
    path("ask/replace/", questions.replace, name="ask-replace"),
    path("ask/undo/", questions.undo, name="ask-undo"),
    path("try/", runs.try_from, name="try-from"),
    path("try/fresh/", positions.try_fresh, name="try-fresh"),
    path("aftermath/", results.details, name="result-details"),
    path("ladder/", results.ladder, name="ladder"),
]

urlpatterns = [
    path("play/<slug:mode>/", runs.play, name="play"),
    path("play/<slug:mode>/new/", runs.start, name="start"),
    path("play/<slug:mode>/ask/rankings/", questions.rankings, name="ask-rankings"),
    path("learn/guided/", guided.start, name="guided"),
    path("dailies/<int:number>/practice/", runs.practise, name="practise"),
    path("study/<str:position>/play/", positions.play_out, name="play-position"),
    path("games/<uuid:run_id>/", include(of_a_run)),
    path("challenges/<slug:key>/play/", challenges.attempt, name="play-challenge"),
    path("challenges/<slug:key>/rematch/", challenges.rematch, name="rematch"),
    path("r/<str:code>/me/", rooms.viewer, name="room-viewer"),
    path("rankings/verdict/<uuid:run_id>/", results.rank, name="rank"),  # Open pages poll this path.
]
