"""Queue a check of each score on a board that has had none, or one that did not ask the coach."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def queue_checks(apps: Any, schema_editor: Any) -> None:
    check, standing = apps.get_model("hosting", "Check"), apps.get_model("rankings", "Standing")
    listed = standing.objects.filter(entry__run__move_count__gte=100).values_list("entry", flat=True)
    check.objects.filter(entry__in=listed, asked_coach=False, finding="").update(queued_at=timezone.now())
    unchecked = set(listed.filter(entry__fair_play=None))
    check.objects.bulk_create((check(entry_id=key) for key in unchecked), batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("hosting", "0001_initial"), ("rankings", "0007_latest_entries")]
    operations = [migrations.RunPython(queue_checks, migrations.RunPython.noop)]
