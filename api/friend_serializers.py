"""Request and response bodies for clubs and challenges."""

from rest_framework import serializers as s

from accounts.names.nicknames import clean_nickname
from api.serializers import ModeField, RowSerializer, Serializer, prefilled
from clubs.forms import clean_name
from clubs.models.clubs import LONGEST_NAME


class ClubSerializer(Serializer):
    id = s.UUIDField()
    name = s.CharField()
    invite = s.CharField(help_text="What `clubs/join/` takes.")
    invite_url = s.CharField(read_only=True)
    members = s.ListField(child=s.CharField(), read_only=True, help_text="Usernames, the longest-standing first.")


@prefilled(club={"name": "Lunch break"})
class NewClubSerializer(Serializer):
    name = s.CharField(max_length=LONGEST_NAME)

    def validate_name(self, typed: str) -> str:
        return clean_name(typed)


@prefilled(invite={"invite": "<a club's invite>"})
class InviteSerializer(Serializer):
    invite = s.CharField(max_length=500, help_text="A club's `invite`, or its whole link.")


class ClubDaySerializer(Serializer):
    results = RowSerializer(many=True)


@prefilled(run={"run": "<a finished run's id>"})
class NewChallengeSerializer(Serializer):
    run = s.UUIDField()


@prefilled(nickname={"nickname": "Sam"})
class NewAttemptSerializer(Serializer):
    nickname = s.CharField(required=False, allow_blank=True, help_text="What others see a guest as.")

    def validate_nickname(self, typed: str) -> str:
        return clean_nickname(typed) if typed else ""


class OutcomeSerializer(Serializer):
    rank = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    nickname = s.CharField(allow_null=True, help_text="Null for a member, and for a guest who gave none.")
    score = s.IntegerField()
    maker = s.BooleanField(source="is_maker")


class ChallengeSerializer(Serializer):
    id = s.CharField()
    url = s.CharField()
    mode = ModeField()
    results = OutcomeSerializer(many=True, help_text="The best 100, and the maker's and your own.")
