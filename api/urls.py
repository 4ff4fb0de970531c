from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from api import friends, imports, records, rooms, runs

urlpatterns = [
    path("v1/games/", runs.Runs.as_view()),
    path("v1/games/<uuid:run_id>/", runs.run),
    path("v1/games/<uuid:run_id>/moves/", runs.moves),
    path("v1/games/<uuid:run_id>/undo/", runs.undo),
    path("v1/games/<uuid:run_id>/finish/", runs.finish),
    path("v1/games/<uuid:run_id>/record/", runs.record),
    path("v1/imports/", imports.create),
    path("v1/imports/<uuid:run_id>/", imports.delete),
    path("v1/me/", records.Me.as_view()),
    path("v1/trophies/", records.trophies),
    path("v1/dailies/today/", records.today),
    path("v1/rankings/daily/<int:number>/", records.daily),
    path("v1/rankings/<slug:mode>/", records.board),
    path("v1/clubs/", friends.Clubs.as_view()),
    path("v1/clubs/join/", friends.join),
    path("v1/clubs/<uuid:club_id>/daily/<int:number>/", friends.club_daily),
    path("v1/challenges/", friends.make_challenge),
    path("v1/challenges/<slug:key>/", friends.challenge),
    path("v1/challenges/<slug:key>/play/", friends.play),
    path("v1/rooms/", rooms.open_room),
    path("v1/rooms/<str:code>/", rooms.room),
    path("v1/rooms/<str:code>/join/", rooms.join),
    path("v1/rooms/<str:code>/start/", rooms.start),
    path("v1/rooms/<str:code>/restart/", rooms.restart),
    path("v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(template_name="api/docs.html"), name="api-docs"),
]
