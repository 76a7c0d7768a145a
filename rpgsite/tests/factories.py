import factory

from rpgsite.accounts.models import User

PASSWORD = "owlbear-on-a-ladder"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        guest = factory.Trait(is_guest=True, email="", password=factory.django.Password(None))
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence(lambda number: f"player{number}")
    email = factory.LazyAttribute(lambda user: f"{user.username}@example.com")
    password = factory.django.Password(PASSWORD)
