from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from inventory.models import RulesToken


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """If the query fails, the error page answers 503."""
    RulesToken.current()
    return HttpResponse("ok\n", content_type="text/plain")


def no_icon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this on pages that name no icon, and log an error if it is missing."""
    return HttpResponse(status=204)
