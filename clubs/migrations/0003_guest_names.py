from typing import Any

from django.db import migrations, models
from django.db.models import F


def number_guests(apps: Any, schema_editor: Any) -> None:
    """In the order in which they began. A maker has no number."""
    Attempt, Challenge = (apps.get_model("clubs", name) for name in ("Attempt", "Challenge"))
    attempts = Attempt.objects.using(schema_editor.connection.alias)
    by_guests = attempts.filter(player__user=None).exclude(run=F("challenge__run"))
    last_numbers: dict[int, int] = {}
    for attempt_id, challenge_id in list(by_guests.order_by("pk").values_list("pk", "challenge")):
        last_numbers[challenge_id] = last_numbers.get(challenge_id, 0) + 1
        attempts.filter(pk=attempt_id).update(guest_number=last_numbers[challenge_id])
    for challenge_id, number in last_numbers.items():
        Challenge.objects.using(attempts.db).filter(pk=challenge_id).update(last_guest_number=number)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_link_language")]

    operations = [
        migrations.AddField("attempt", "nickname", models.CharField(blank=True, max_length=20)),
        migrations.AddField("attempt", "guest_number", models.PositiveIntegerField(editable=False, null=True)),
        migrations.AddField("challenge", "last_guest_number", models.PositiveIntegerField(default=0, editable=False)),
        migrations.RunPython(number_guests, migrations.RunPython.noop),
    ]
