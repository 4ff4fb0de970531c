from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "coach"
    label = "training"  # Stored in table names, migrations and permissions.
