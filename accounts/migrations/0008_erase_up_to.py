from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_mail")]
    operations = [migrations.AddField("player", "erase_up_to", models.DateTimeField(editable=False, null=True))]
