"""Django's sessions in the database, read with a prepared query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from inventory.models.prepared import Given, Prepared

_LIVE = Prepared(
    Session.objects.filter(pk=Given("key", CharField()), expire_date__gt=Given("now", DateTimeField()))
)


# The name of this class is part of every stored session's signature.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = _LIVE.first(key=self.session_key, now=timezone.now())
        if session is None:
            self._session_key = None
        return session
