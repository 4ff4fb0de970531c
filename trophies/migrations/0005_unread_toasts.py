from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("trophies", "0004_texts_by_language")]

    operations = [migrations.AddField("award", "toast_unread", models.BooleanField(default=False, editable=False))]
