import unicodedata

from django.db import migrations, models


def fill_username_keys(apps, schema_editor):
    User = apps.get_model("accounts", "User")
    # A guest's made-up name is its own key, and a site can have very many of them.
    made_up = models.Q(is_guest=True, username__startswith="guest-")
    User.objects.filter(made_up).update(username_key=models.F("username"))
    for pk, username in User.objects.exclude(made_up).values_list("pk", "username"):
        User.objects.filter(pk=pk).update(username_key=unicodedata.normalize("NFKC", username).casefold())


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='user',
            name='claim',
            field=models.CharField(blank=True, editable=False, help_text="A hash of a guest's cookie.", max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name='user',
            name='username_key',
            field=models.TextField(db_default='', db_index=True, editable=False),
        ),
        migrations.RunPython(fill_username_keys, migrations.RunPython.noop),
    ]
