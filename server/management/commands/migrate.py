from typing import Any

from django.core.management.commands import migrate

from server.management import failures
from server.processes import startup


class Command(migrate.Command):
    """Django's command. Run by hand, it takes the same precautions as `serve`."""

    by_hand = False

    def run_from_argv(self, argv: list[str]) -> None:
        self.by_hand = True
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        if self.by_hand and not (options["plan"] or options["check_unapplied"]):
            with failures.explained("migrate"), startup.migrating():
                super().handle(*args, **options)
        else:
            super().handle(*args, **options)
