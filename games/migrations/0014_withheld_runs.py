from django.db import migrations, models

FLAGS = {
    "held": "held for staff",
    "hidden": "hidden by staff",
    "rejected": "rejected by verification",
    "withdrawn": "deleted from the online records",
}
ANY_FLAG = models.Q(held=True) | models.Q(hidden=True) | models.Q(rejected=True) | models.Q(withdrawn=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_trusted_time")]
    operations = [
        *(
            migrations.AddField("run", flag, models.BooleanField(label, default=False, editable=False))
            for flag, label in FLAGS.items()
        ),
        migrations.AddIndex("run", models.Index(condition=ANY_FLAG, fields=["player"], name="withheld_runs")),
        migrations.AddIndex("run", models.Index(condition=models.Q(held=True), fields=["player"], name="held_runs")),
    ]
