"""What the site stores, as the privacy page lists it. A test checks it against models, download and deletion."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class DataCategory(NamedTuple):
    title: StrOrPromise
    words: StrOrPromise
    models: dict[str, str]  # Each model's label, and the key that holds its rows in the download, if any does.


STORED = [
    DataCategory(
        _("Your account"),
        _(
            "Your username, a hash of your password, your e-mail address if you gave one, and when you signed up and "
            "last signed in. If staff made the account, the list that it was on. If they took a name away, that name, "
            "until you choose another; a hash of it stays, with no link to you, so that nobody takes it again."
        ),
        {"accounts.User": "account", "account.EmailAddress": "email_addresses", "hosting.Slip": "made_by_staff"},
    ),
    DataCategory(
        _("Mail to you"),
        _("Its kind and address, until it is sent. What cannot be sent is deleted within two days."),
        {"accounts.Mail": "unsent_mail"},
    ),
    DataCategory(
        _("Your sign-ins"),
        _("For each browser, a secret key and the number of your player. Being secret, it is not in your download."),
        {"sessions.Session": ""},
    ),
    DataCategory(
        _("Your settings"),
        _("Your theme and other choices, your time zone, the day you last played, and whether you rank."),
        {"accounts.Player": "player"},
    ),
    DataCategory(
        _("Your runs"),
        _("Every move, when each run began and ended, its times if the clock was on, and the coach's reviews."),
        {"games.Run": "runs", "games.LogChunk": "runs", "games.Review": "reviews", "games.ReviewPiece": "reviews"},
    ),
    DataCategory(
        _("Games that you import"),
        _("Their moves, tiles and times, until you delete them. The file itself is not kept."),
        {"games.Import": "runs"},
    ),
    DataCategory(
        _("Your records"),
        _("Statistics, Bests, Daily results, streaks and trophies, and extra time for a Daily after you travel."),
        {
            "rankings.Totals": "stats",
            "rankings.Best": "bests",
            "rankings.TopTile": "top_tiles",
            "dailies.Result": "daily_results",
            "dailies.Streak": "streak",
            "dailies.Grace": "graces",
            "trophies.Award": "trophies",
        },
    ),
    DataCategory(
        _("Your training"),
        _(
            "The lessons that you have done and your home corner, your drills and when they are due, the accuracy of "
            "each reviewed run, the habits found in each game, and a practice run's latest hint."
        ),
        {
            "training.Drill": "drills",
            "training.Accuracy": "accuracies",
            "training.Hint": "hints",
            "training.RunVerdict": "verdicts",
        },
    ),
    DataCategory(
        _("Your rankings"),
        _(
            "If you join: your ranked scores and your places. Also what the fair-play checks found in scores that "
            "rank or that a club sees. Deleting your online records leaves those findings, and reports, with staff."
        ),
        {"rankings.Entry": "ranking_entries", "rankings.Standing": "standings", "hosting.Check": "checks"},
    ),
    DataCategory(
        _("Your clubs and challenges"),
        _(
            "The clubs that you are in and since when, any that removed you until its link is renewed, the challenges "
            "that you make, and your attempts at others'. As a guest, the nickname that you give at a challenge, "
            "which its players see."
        ),
        {
            "clubs.Membership": "clubs",
            "clubs.Removal": "club_removals",
            "clubs.Challenge": "challenges",
            "clubs.Attempt": "challenge_attempts",
        },
    ),
    DataCategory(
        _("Your rooms"),
        _(
            "The rooms that you host or join, when you joined, your nickname, and the moves that counted in each "
            "round. Anyone with a room's code sees its nicknames, boards and replays. A room is deleted with its "
            "nicknames once nobody has used it for a day, and you keep your runs."
        ),
        {"rooms.Room": "rooms_hosted", "rooms.Seat": "rooms", "rooms.Round": "room_tries", "rooms.Try": "room_tries"},
    ),
    DataCategory(
        _("Links and tokens"),
        _("The share links that you make, and the name and a hash of each API token."),
        {"dailies.ShareLink": "share_links", "accounts.Token": "tokens"},
    ),
    DataCategory(
        _("Reports"),
        _("Those that you send, and those about you. A reported player is never told who reported them."),
        {"hosting.Report": "reports_made"},
    ),
    DataCategory(
        _("Work in progress"),
        _("A note while your places in the rankings are worked out again."),
        {"rankings.Relisting": ""},
    ),
    DataCategory(
        _("What staff change"),
        _("A log says who changed what in the admin. Deleting your account takes your name out of it."),
        {"admin.LogEntry": "changes_made_as_staff"},
    ),
]

COOKIES = {
    "sessionid": _("Says which player you are."),
    "{spare}": _("A spare of that, in case another site on this server clears it."),
    "twofold_player": _("Tells the pages kept for offline use whose they are."),
    "twofold_forget": _("After you sign out, tells the next page to remove what this device keeps of yours."),
    "csrftoken": _("Stops other sites from sending forms in your name."),
    "time_zone": _("Your device's time zone, which decides when your Daily opens."),
    "twofold_language": _("The language that you chose in Settings, if you chose one."),
    "messages": _("Carries a notice to the next page."),
}
