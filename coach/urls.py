from django.urls import path

from coach.views import course, drills, hints, reviews, study, verdicts

urlpatterns = [
    path("learn/", course.learn, name="learn"),
    path("learn/<int:number>/", course.lesson, name="lesson"),
    path("study/", study.board, name="study"),
    path("study/<str:position>/", study.board, name="study-position"),
    path("study/<str:position>/figures/", study.figures, name="study-figures"),
    path("training/", drills.today, name="training"),
    path("training/<slug:key>/", drills.drill, name="drill"),
    path("games/<uuid:run_id>/verdict/", verdicts.verdict, name="verdict"),
    path("games/<uuid:run_id>/hint/", hints.hint, name="hint"),
    path("games/<uuid:run_id>/review/", reviews.review, name="review"),
    path("games/<uuid:run_id>/review/new/", reviews.ask, name="ask-review"),
]
