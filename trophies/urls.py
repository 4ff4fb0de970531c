from django.urls import path

from trophies import views

urlpatterns = [
    path("", views.trophies, name="trophies"),
    path("read/", views.toast_read, name="toast-read"),
]
