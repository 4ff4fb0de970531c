"""The shapes of the calls about clubs and challenges."""

from rest_framework import serializers as s

from accounts.names.nicknames import clean_nickname
from api.serializers import ModeField, RowSerializer, Shape, prefilled
from clubs.forms import clean_name
from clubs.models import Club
from clubs.models.clubs import LONGEST_NAME


class ClubSerializer(Shape):
    id = s.UUIDField()
    name = s.CharField()
    invite = s.CharField(help_text="What `clubs/join/` takes.")
    invite_url = s.SerializerMethodField()
    members = s.SerializerMethodField(help_text="Usernames, the longest-standing first.")

    def get_invite_url(self, club: Club) -> str:
        return str(self.context["links"][club.pk])

    def get_members(self, club: Club) -> list[str]:
        return list(self.context["members"][club.pk])


@prefilled(club={"name": "Lunch break"})
class NewClubSerializer(Shape):
    name = s.CharField(max_length=LONGEST_NAME)

    def validate_name(self, typed: str) -> str:
        return clean_name(typed)


@prefilled(invite={"invite": "<a club's invite>"})
class InviteSerializer(Shape):
    invite = s.CharField(max_length=500, help_text="A club's `invite`, or its whole link.")


class ClubDaySerializer(Shape):
    results = RowSerializer(many=True)


@prefilled(run={"run": "<a finished run's id>"})
class NewChallengeSerializer(Shape):
    run = s.UUIDField()


@prefilled(nickname={"nickname": "Sam"})
class NewAttemptSerializer(Shape):
    nickname = s.CharField(required=False, allow_blank=True, help_text="What others see a guest as.")

    def validate_nickname(self, typed: str) -> str:
        return clean_nickname(typed) if typed else ""


class OutcomeSerializer(Shape):
    rank = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    nickname = s.CharField(allow_null=True, help_text="Null for a member, and for a guest who gave none.")
    score = s.IntegerField()
    maker = s.BooleanField(source="is_maker")


class ChallengeSerializer(Shape):
    id = s.CharField()
    url = s.CharField()
    mode = ModeField()
    results = OutcomeSerializer(many=True, help_text="The best 100, and the maker's and your own.")
