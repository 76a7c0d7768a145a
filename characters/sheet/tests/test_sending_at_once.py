"""Two players who heal each other in the same moment. Only PostgreSQL lets their steps overlap."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.http import QueryDict

from characters.models import Character, SentEffect
from characters.rules.playing.gifts import Gift, Parcel
from characters.sheet.play_log import take_step
from characters.sheet.sending import send
from characters.sheet.steps import Step


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time.")
def test_two_who_heal_each_other_do_not_deadlock(transactional_db, ann, bo):
    both_locked = Barrier(2, timeout=30)

    def heal(healer, friend):
        def run(attempt):
            both_locked.wait()
            return send(attempt, Parcel("Cure", "", (Gift("healing", amount=1),)), [str(friend.pk)])

        try:
            character = Character.objects.get(pk=healer.pk)
            take_step(character.owner, character, Step("cure", run, "health"), QueryDict())
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(heal, (ann, bo), (bo, ann)))
    assert set(SentEffect.objects.values_list("to", flat=True)) == {ann.pk, bo.pk}
