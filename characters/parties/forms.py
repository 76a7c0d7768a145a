"""What users type on the party pages."""

from django import forms
from django.core.validators import MaxLengthValidator

from inventory.forms import NameField

LONGEST_PARTY_NAME = 60


class PartyForm(forms.Form):
    name = NameField(
        validators=[MaxLengthValidator(LONGEST_PARTY_NAME)],
        error_messages={"required": "Give the party a name."},
    )
