"""Request and response bodies for rooms."""

from typing import Any

from rest_framework import serializers as s

from api.serializers import RunSerializer, Serializer, prefilled
from rooms.models import LONGEST_SECONDS, RACE_TILES, SHORTEST_SECONDS, State

_ROUNDS = ["timed", "race"]


@prefilled(timed={"round": "timed", "seconds": 60}, race={"round": "race", "tile": 256})
class NewRoomSerializer(Serializer):
    round = s.ChoiceField(_ROUNDS)
    seconds = s.IntegerField(required=False, min_value=SHORTEST_SECONDS, max_value=LONGEST_SECONDS)
    tile = s.ChoiceField(RACE_TILES, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        needed, other = ("seconds", "tile") if attrs["round"] == "timed" else ("tile", "seconds")
        if needed not in attrs:
            raise s.ValidationError({needed: [f"The round {attrs['round']} needs this."]})
        if other in attrs:
            raise s.ValidationError({other: [f"The round {attrs['round']} does not take this."]})
        return attrs


@prefilled(join={"nickname": "Robin"})
class JoinRoomSerializer(Serializer):
    nickname = s.CharField(default="", allow_blank=True, max_length=200, help_text="A member's default is their name.")


class RoundSerializer(Serializer):
    number = s.IntegerField()
    seconds = s.IntegerField(allow_null=True, help_text="Null in a race.")
    tile = s.IntegerField(allow_null=True, help_text="Null in a timed round.")
    starts_at = s.DateTimeField()
    ends_at = s.DateTimeField(help_text="The host, or a race's first finisher, can bring it forward.")


class RoomStandingSerializer(Serializer):
    rank = s.IntegerField(help_text="Players who tie share one.")
    nickname = s.CharField()
    score = s.IntegerField(help_text="Of the player's best try.")
    cells = s.ListField(child=s.IntegerField(), help_text="The board of that try.")


class RoomSerializer(Serializer):
    code = s.CharField()
    url = s.CharField()
    state = s.ChoiceField([state.value for state in State])
    final = s.BooleanField(help_text="True from 2 s after the round's end, when no further move can count.")
    now = s.DateTimeField(help_text="The server's clock.")
    round = RoundSerializer(allow_null=True)
    standings = RoomStandingSerializer(many=True)
    run = RunSerializer(allow_null=True, help_text="Your latest run of this round.")
    counted_moves = s.IntegerField(allow_null=True, help_text="How many of that run's moves came in time.")
