import pytest
from django.contrib.auth.models import Group

from characters.tests.admin.forms import Editor
from rpgsite.tests.factories import UserFactory


@pytest.fixture
def editor(client_for):
    """A member of the Rule editors, who is no superuser."""
    user = UserFactory(is_staff=True)
    user.groups.add(Group.objects.get(name="Rule editors"))
    return Editor(client_for(user))
