from django.db import migrations
from django.db.models import F


def keep_to_own_spells(apps, schema_editor):
    """A class that borrows slots gets the lender's spells too, unless it names itself as its list's lender.

    One that was stored with borrowed slots and its own spells had only those, and keeps only those.
    """
    with_spells = apps.get_model("characters", "SpellLevel").objects.values("character_class")
    apps.get_model("characters", "CharacterClass").objects.filter(
        spell_list=None, spell_slots__isnull=False, pk__in=with_spells
    ).update(spell_list=F("pk"))


class Migration(migrations.Migration):
    dependencies = [("characters", "0006_staples")]

    operations = [migrations.RunPython(keep_to_own_spells, migrations.RunPython.noop)]
