from django.urls import include, path

from rooms.views import actions, pages

of_a_room = [
    path("", pages.room, name="room"),
    path("screen/", pages.screen, name="room-screen"),
    path("qr.svg", pages.qr_code, name="room-qr-code"),
    path("leave/", pages.leave, name="room-leave"),
    path("join/", actions.join, name="room-join"),
    path("watch/", actions.watch_only, name="room-watch"),
    path("again/", actions.start_again, name="room-again"),
    path("choose/", actions.choose, name="room-choose"),
    path("start/", actions.start, name="room-start"),
    path("end/", actions.end, name="room-end"),
    path("close/", actions.close, name="room-close"),
    path("rename/", actions.rename, name="room-rename"),
    path("remove/", actions.remove, name="room-remove"),
]

urlpatterns = [
    path("r/", pages.index, name="rooms"),
    path("r/new/", pages.open_room, name="open-room"),
    path("r/<str:code>/", include(of_a_room)),
]
