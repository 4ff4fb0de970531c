from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rankings", "0008_copy_flags_to_runs")]
    operations = [
        migrations.RemoveIndex("entry", "entries_held"),
        migrations.RemoveField("entry", "held"),
        migrations.RemoveField("entry", "hidden"),
        migrations.RemoveField("relisting", "erase_up_to"),
    ]
