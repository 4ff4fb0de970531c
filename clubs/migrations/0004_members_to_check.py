"""Every member so far gets the default, so the scores that they already have on a club's boards are checked."""

from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_guest_names")]
    operations = [
        migrations.AddField(
            "membership", "unchecked_since", models.DateTimeField(default=timezone.now, editable=False, null=True)
        ),
        migrations.AddIndex(
            "membership",
            models.Index(
                condition=models.Q(unchecked_since__isnull=False), fields=["unchecked_since"], name="members_to_check"
            ),
        ),
    ]
