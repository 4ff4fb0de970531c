"""Request and response bodies. Programs rely on them: add fields, never change or remove one."""

from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema_serializer
from rest_framework import serializers as s
from rest_framework.request import Request

from accounts.http import Malformed
from accounts.zones import known_zone
from api.access import caller
from games.engine import DIRECTIONS, MODES
from games.kinds import Kind
from games.models import Run, Status
from play.sync.batches import read_actions
from rankings.eligibility import why_unranked
from rankings.records import BEST_KINDS, FIGURES, MAIN_BEST_KINDS, MAIN_SIZES, SIZES

Serializer = s.Serializer[Any]
_REVISION = "How many moves and Undos the run has accepted: 0 in a new run, and it never falls."


def validated(serializer_class: type[Serializer], request: Request) -> dict[str, Any]:
    context = {"player": caller(request)}
    serializer = serializer_class(data=request.data, partial=request.method == "PATCH", context=context)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def prefilled(**bodies: dict[str, Any]) -> Any:
    """Example requests for the API page, which would otherwise generate invalid values."""
    examples = [OpenApiExample(name.capitalize(), body, request_only=True) for name, body in bodies.items()]
    return extend_schema_serializer(examples=examples)


class ModeField(s.ChoiceField):
    default_error_messages = {"invalid_choice": f"Unknown mode. The modes are {', '.join(MODES)}."}

    def __init__(self) -> None:
        super().__init__(list(MODES))

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(data.strip().lower() if isinstance(data, str) else data)


class RunSerializer(Serializer):
    id = s.UUIDField()
    mode = ModeField()
    size = s.IntegerField(source="rules.size")
    seed = s.IntegerField()
    cells = s.ListField(child=s.IntegerField(), help_text="Tile values row by row from the top left. 0 is empty.")
    score = s.IntegerField()
    move_count = s.IntegerField()
    revision = s.IntegerField(help_text=_REVISION)
    status = s.ChoiceField(Status.values, source="present_status")
    locked = s.BooleanField()
    assisted = s.BooleanField()
    ranked = s.SerializerMethodField()
    unranked_reason = s.SerializerMethodField()
    practice = s.BooleanField()
    kind = s.ChoiceField(Kind.values)
    puzzle = s.IntegerField(allow_null=True)
    top_tile = s.IntegerField()
    best_move = s.IntegerField()
    created_at = s.DateTimeField()
    ended_at = s.DateTimeField(allow_null=True)

    def get_ranked(self, run: Run) -> bool:
        return not self.get_unranked_reason(run)

    def get_unranked_reason(self, run: Run) -> str | None:
        return why_unranked(run, self.context["player"]) or None


class RunPageSerializer(Serializer):
    count = s.IntegerField()
    next = s.CharField(allow_null=True)
    previous = s.CharField(allow_null=True)
    results = RunSerializer(many=True)


@prefilled(practice={"mode": "classic", "practice": True}, recorded={"mode": "sprint"}, daily={"mode": "daily"})
class StartSerializer(Serializer):
    mode = ModeField()
    puzzle = s.IntegerField(required=False, min_value=1, max_value=10**6, help_text="A Daily other than today's.")
    practice = s.BooleanField(default=False, help_text="Start a side run, which ends no other and counts for nothing.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not MODES[attrs["mode"]].dated and "puzzle" in attrs:
            raise s.ValidationError({"mode": ["`puzzle` goes with the mode daily."]})
        return attrs


@prefilled(undo={"revision": 2})
class RevisionSerializer(Serializer):
    revision = s.IntegerField(min_value=0, help_text=f"From the last answer about this run. {_REVISION}")


@prefilled(moves={"revision": 0, "moves": "LR"})
class MovesSerializer(RevisionSerializer):
    moves = s.CharField(allow_blank=True, help_text="Up to 1,000 of U, D, L and R.")
    batch = s.CharField(
        default="", allow_blank=True, max_length=100, help_text="A random id, which makes a retry safe."
    )

    def validate_moves(self, text: str) -> str:
        try:
            return read_actions(text, DIRECTIONS)
        except Malformed as error:
            raise s.ValidationError(str(error)) from None


class RecordSerializer(Serializer):
    format = s.IntegerField(help_text="1, or 2 for a game that has a `start`.")
    mode = ModeField()
    seed = s.IntegerField(required=False, help_text="Left out if the game has its own `tiles`.")
    moves = s.CharField(allow_blank=True)
    start = s.ListField(child=s.IntegerField(), required=False, help_text="The cells before the first move.")
    tiles = s.ListField(
        child=s.ListField(child=s.IntegerField()), required=False, help_text="Each move's new tile: square and value."
    )
    times = s.ListField(
        child=s.IntegerField(allow_null=True), required=False, help_text="The milliseconds before each move."
    )


def _serializer_class(name: str, fields: dict[str, Any]) -> Any:
    return type(f"{name}Serializer", (s.Serializer,), fields)


_Totals = _serializer_class("Totals", {figure: s.IntegerField() for figure in FIGURES})


def _best_field(kind: str) -> s.IntegerField:
    """Another size's Best is left out until there is one."""
    return s.IntegerField(allow_null=True) if kind in MAIN_BEST_KINDS else s.IntegerField(required=False)


class MeSerializer(Serializer):
    username = s.CharField(allow_null=True, help_text="Null for a guest.")
    time_zone = s.CharField()
    rankings_opt_in = s.BooleanField()
    streak = s.IntegerField()
    streak_at_stake = s.IntegerField(help_text="The streak that finishing an earlier puzzle would save, or 0.")
    longest_streak = s.IntegerField()
    stats = _serializer_class("Stats", {str(size): _Totals(required=size in MAIN_SIZES) for size in SIZES})()
    bests = _serializer_class("Bests", {kind: _best_field(kind) for kind in BEST_KINDS})()


@prefilled(zone={"time_zone": "UTC"})
class MeChangeSerializer(Serializer):
    time_zone = s.CharField(required=False)
    rankings_opt_in = s.BooleanField(required=False)

    def validate_time_zone(self, name: str) -> str:
        if (zone := known_zone(name)) is None:
            raise s.ValidationError(f"Unknown time zone; keeping {self.context['player'].time_zone}.")
        return zone

    def validate_rankings_opt_in(self, opt_in: bool) -> bool:
        if opt_in and not self.context["player"].is_member:
            raise s.ValidationError("Guests cannot join the rankings. Sign up first.")
        return opt_in


class TrophySerializer(Serializer):
    name = s.CharField(source="trophy.name")
    description = s.CharField(source="trophy.description")
    earned = s.BooleanField()
    earned_at = s.DateTimeField(allow_null=True)
    progress = s.FloatField(min_value=0, max_value=1)
    value = s.IntegerField()
    target = s.IntegerField()


class TodaySerializer(Serializer):
    number = s.IntegerField()
    date = s.DateField()
    seconds_to_next = s.IntegerField()
    result = RunSerializer(allow_null=True, help_text="The player's recorded run, once it is finished.")


class RowSerializer(Serializer):
    rank = s.IntegerField()
    username = s.CharField()
    score = s.IntegerField()


class BoardSerializer(Serializer):
    count = s.IntegerField()
    next = s.CharField(allow_null=True)
    previous = s.CharField(allow_null=True)
    results = RowSerializer(many=True)
    me = RowSerializer(allow_null=True)


class ErrorSerializer(Serializer):
    detail = s.CharField()


class ConflictSerializer(ErrorSerializer):
    run = RunSerializer(allow_null=True)
