from django.urls import path

from coach.views import drills, hints

urlpatterns = [
    path("training/", drills.today, name="training"),
    path("training/<slug:key>/", drills.drill, name="drill"),
    path("games/<uuid:run_id>/hint/", hints.hint, name="hint"),
]
