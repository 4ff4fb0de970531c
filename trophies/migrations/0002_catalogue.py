"""The 30 trophies and the Trophy managers group. From here on they are staff's to change."""

from typing import Any

from django.db import migrations

# Measure, icon, how the description reads, and the name at each threshold.
KINDS = [
    ("tile", "sprout", "Make a {} tile.", {32: "A little seed", 64: "Growing strong", 128: "Making progress", 256: "Finding a way", 512: "A big step", 1024: "Halfway there", 2048: "2048 master", 4096: "Beyond the goal"}),
    ("score", "star", "Score {:,} points in one game.", {1000: "On the scoreboard", 2000: "Two thousand", 5000: "In the flow", 10000: "Ten thousand", 20000: "Twenty thousand", 40000: "Score master"}),
    ("merges", "merge", "Make {:,} merges in all.", {200: "Merge apprentice", 1000: "Merge artisan", 4000: "Steady progress", 10000: "Merge virtuoso"}),
    ("pairs", "pairs", "Merge {} pairs in one move.", {4: "Four-way merge", 6: "Six-way merge", 8: "Octet"}),
    ("move", "bolt", "Score {:,} points in one move.", {512: "A bright move", 2048: "A brilliant move"}),
    ("started_4", "grid", "Start {} games on 4×4.", {5: "Getting into it", 20: "Puzzle regular", 50: "Fifty challenges"}),
    ("started_5", "expand", "Start a game on 5×5.", {1: "Room to grow"}),
    ("finished", "flag", "Finish a game.", {1: "All the way"}),
    ("ranked", "podium", "Have a score accepted into the rankings.", {1: "Ranking debut"}),
    ("collection", "crown", "Earn every regular trophy.", {1: "A journey in numbers"}),
]  # fmt: skip
PERMISSIONS = {"trophy": ["add", "change", "delete", "view"], "award": ["add", "change", "view"]}


def add_trophies(apps: Any, schema_editor: Any) -> None:
    rows = [(*kind[:3], threshold, name) for kind in KINDS for threshold, name in kind[3].items()]
    for order, (measure, icon, words, threshold, name) in enumerate(rows, 1):
        apps.get_model("trophies", "Trophy").objects.create(
            name=name,
            description=words.format(threshold),
            measure=measure,
            threshold=threshold,
            icon=icon,
            order=10 * order,
            regular=measure != "collection",
        )


def add_managers(apps: Any, schema_editor: Any) -> None:
    # Django makes permissions only after all migrations, so the group's are made here.
    group, _ = apps.get_model("auth", "Group").objects.get_or_create(name="Trophy managers")
    for model, actions in PERMISSIONS.items():
        kind, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(app_label="trophies", model=model)
        for action in actions:
            permission, _ = apps.get_model("auth", "Permission").objects.get_or_create(
                content_type=kind, codename=f"{action}_{model}", defaults={"name": f"Can {action} {model}"}
            )
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("trophies", "0001_initial"),
    ]
    operations = [migrations.RunPython(add_trophies), migrations.RunPython(add_managers)]
