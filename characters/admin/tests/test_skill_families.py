import pytest
from django.core.exceptions import ValidationError

from characters.models import Creature


def test_a_creature_names_only_families_that_skills_have(db):
    giant = Creature.objects.get(pk="frost-giant")
    giant.full_clean()
    giant.skill_families = ["craft", "cookery"]
    with pytest.raises(ValidationError, match="“cookery” is not a family of skills"):
        giant.full_clean()
