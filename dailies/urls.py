from django.urls import path, re_path

from dailies.views import calendar, sharing

urlpatterns = [
    path("dailies/", calendar.month, name="calendar"),
    path("dailies/<int:number>/", calendar.puzzle, name="puzzle"),
    re_path(r"^dailies/(?P<day>\d{4}-\d\d-\d\d)/$", calendar.dated),
    path("games/<uuid:run_id>/picture.png", sharing.picture, name="picture"),
    path("games/<uuid:run_id>/share/", sharing.card, name="share-card"),
    path("games/<uuid:run_id>/link/", sharing.link, name="share-link"),
    path("shared/<slug:key>/", sharing.shared, name="shared"),
    path("shared/<slug:key>/picture.png", sharing.shared_picture),
]
