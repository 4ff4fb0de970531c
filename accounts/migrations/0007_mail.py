import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

KINDS = [
    ("email_confirmation", "Confirmation"),
    ("password_reset_key", "Reset"),
    ("address_changing", "Address Changing"),
    ("address_dropped", "Address Dropped"),
]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_refused_names")]

    operations = [
        migrations.CreateModel(
            name="Mail",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=KINDS, max_length=20)),
                ("address", models.EmailField(max_length=254)),
                ("new_address", models.EmailField(blank=True, max_length=254)),
                ("language", models.CharField(max_length=35)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mails", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={"default_permissions": []},
        ),
    ]
