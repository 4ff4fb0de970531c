import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import hosting.models.onboarding


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0005_first_passwords_and_refused_names"),
        ("rankings", "0006_held_scores"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "label",
                    models.CharField(
                        help_text="Such as Class 7B. Only staff see it.", max_length=60, verbose_name="for whom"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=hosting.models.onboarding.new_key, editable=False, max_length=32, unique=True
                    ),
                ),
                (
                    "places",
                    models.PositiveSmallIntegerField(
                        default=30,
                        help_text="How many people can sign up with it.",
                        validators=[django.core.validators.MinValueValidator(1)],
                    ),
                ),
                ("used", models.PositiveSmallIntegerField(default=0, editable=False)),
                ("last_day", models.DateField(default=hosting.models.onboarding.in_two_weeks, help_text="In UTC.")),
            ],
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("label", models.CharField(max_length=60, verbose_name="for whom")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="made")),
            ],
            options={
                "verbose_name": "sheet of accounts",
                "verbose_name_plural": "sheets of accounts",
                "default_permissions": ["add", "view", "delete"],
            },
        ),
        migrations.CreateModel(
            name="Check",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="fair_play",
                        serialize=False,
                        to="rankings.entry",
                    ),
                ),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                ("asked_coach", models.BooleanField(default=False)),
                (
                    "finding",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("par", "Follows Par's line for %(moves)d moves"),
                            ("coach_line", "Follows the coach's line for %(moves)d moves"),
                            ("copy", "Follows another player's earlier run for %(moves)d moves"),
                            ("agreement", "Agrees with the coach on %(moves)d of 200 unforced moves"),
                        ],
                        max_length=10,
                    ),
                ),
                ("moves", models.PositiveIntegerField(default=0)),
                ("copied_run", models.UUIDField(blank=True, null=True)),
                ("released_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "verbose_name": "held score",
                "default_permissions": ["view", "change"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("queued_at__isnull", False)), fields=["queued_at"], name="checks_due"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                (
                    "name",
                    models.CharField(
                        default="Twofold", help_text="At the top of each page, and in mail.", max_length=40
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="How to reach you: an e-mail address, a web address or a few words. Anyone can read it.",
                        max_length=200,
                    ),
                ),
                (
                    "announcement",
                    models.TextField(blank=True, help_text="Shown on every page but the board's.", max_length=300),
                ),
                (
                    "announce_until",
                    models.DateField(
                        blank=True,
                        help_text="In UTC. Empty, it stays until you remove it.",
                        null=True,
                        verbose_name="last day of the announcement",
                    ),
                ),
                (
                    "privacy_additions",
                    models.TextField(
                        blank=True,
                        help_text="Such as who runs the site, where its server is, and how long you keep logs and backups.",
                        max_length=5000,
                        verbose_name="additions to the privacy page",
                    ),
                ),
            ],
            options={
                "verbose_name": "name, contact and announcement",
                "verbose_name_plural": "name, contact and announcement",
                "default_permissions": ["change"],
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")],
            },
        ),
        migrations.CreateModel(
            name="Slip",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="slips", to="hosting.sheet"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL),
                ),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=40, verbose_name="name at the time")),
                ("note", models.TextField(blank=True, max_length=300)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="made")),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("renamed", "New name required"),
                            ("hidden", "Score hidden"),
                            ("barred", "Player barred"),
                            ("dismissed", "Dismissed"),
                        ],
                        max_length=10,
                    ),
                ),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="rankings.entry",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="accounts.player"
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports_made", to="accounts.player"
                    ),
                ),
            ],
            options={
                "default_permissions": ["view", "change"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("entry", None)),
                        fields=("reporter", "player", "name"),
                        name="one_report_a_name",
                    ),
                    models.UniqueConstraint(fields=("reporter", "entry"), name="one_report_a_score"),
                ],
            },
        ),
    ]
