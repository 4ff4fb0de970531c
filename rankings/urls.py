from django.urls import path

from rankings import views

urlpatterns = [
    path("", views.board, name="rankings"),
    path("yours/", views.yours, name="your-rankings"),
    path("daily/", views.daily, name="daily-board"),
    path("daily/<int:number>/", views.daily, name="daily-board"),
    path("<slug:mode>/", views.board, name="board"),
]
