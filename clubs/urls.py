from django.urls import include, path, re_path

from clubs.views import boards, challenges, joining, members, players

of_a_club = [
    path("", boards.daily, name="club"),
    path("daily/<int:number>/", boards.daily, name="club-daily"),
    re_path(r"^(?P<board>week|classic|sprint)/$", boards.weekly, name="club-week"),
    re_path(r"^(?P<board>week|classic|sprint)/(?P<day>\d{4}-\d\d-\d\d)/$", boards.weekly, name="club-week"),
    path("members/", members.members, name="club-members"),
    path("invite.svg", members.qr_code, name="club-qr-code"),
    path("rename/", members.rename, name="club-rename"),
    path("renew/", members.renew, name="club-renew"),
    path("remove/", members.remove, name="club-remove"),
    path("hand-over/", members.hand_over, name="club-hand-over"),
    path("leave/", members.leave, name="club-leave"),
    path("delete/", members.delete, name="club-delete"),
]

urlpatterns = [
    path("clubs/", joining.index, name="clubs"),
    path("clubs/new/", joining.make, name="make-club"),
    path("clubs/join/<slug:key>/", joining.invite, name="club-invite"),
    path("clubs/<uuid:club_id>/", include(of_a_club)),
    path("games/<uuid:run_id>/challenge/", challenges.make, name="make-challenge"),
    path("challenges/<slug:key>/", challenges.challenge, name="challenge"),
    path("challenges/<slug:key>/picture.png", challenges.picture, name="challenge-picture"),
    path("challenges/<slug:key>/nickname/", challenges.nickname, name="challenge-nickname"),
    path("challenges/<slug:key>/withdraw/", challenges.withdraw, name="withdraw-challenge"),
    path("players/<path:name>/", players.page, name="player"),
]
