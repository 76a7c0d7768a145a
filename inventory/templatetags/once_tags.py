import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def once_token() -> SafeString:
    """For a form whose view calls `inventory.web.once.act_once`."""
    return format_html('<input type="hidden" name="token" value="{}">', secrets.token_urlsafe(9))
