from django.urls import path

from coach.views import course, drills, hints, reviews

urlpatterns = [
    path("learn/", course.learn, name="learn"),
    path("learn/<int:number>/", course.lesson, name="lesson"),
    path("training/", drills.today, name="training"),
    path("training/<slug:key>/", drills.drill, name="drill"),
    path("games/<uuid:run_id>/hint/", hints.hint, name="hint"),
    path("games/<uuid:run_id>/review/", reviews.review, name="review"),
    path("games/<uuid:run_id>/review/new/", reviews.ask, name="ask-review"),
]
