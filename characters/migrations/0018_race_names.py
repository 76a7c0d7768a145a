from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_race_names(apps, schema_editor):
    using = schema_editor.connection.alias
    names = apps.get_model("characters", "Race").objects.filter(pk=OuterRef("race")).values("name")
    characters = apps.get_model("characters", "Character").objects.using(using)
    characters.filter(race__isnull=False).update(race_name=Subquery(names))


class Migration(migrations.Migration):
    dependencies = [("characters", "0017_bestiary")]

    operations = [migrations.RunPython(copy_race_names, migrations.RunPython.noop)]
