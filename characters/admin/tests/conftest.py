import pytest
from django.contrib.auth.models import Group

from characters.admin.tests.forms import Editor


@pytest.fixture
def editor(client_for, django_user_model):
    """A member of the Rule editors, who is no superuser."""
    user = django_user_model.objects.create(username="editor", is_staff=True)
    user.groups.add(Group.objects.get(name="Rule editors"))
    return Editor(client_for(user))
