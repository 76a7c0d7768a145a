"""Edits while the pack is in use. Only PostgreSQL would show two requests that wait for each other."""

from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from characters.editing.saving import save_with_pack
from characters.models import Character
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.services.action import act


def test_an_edit_and_a_step_that_uses_the_pack_do_not_deadlock(transactional_db):
    pk = CharacterFactory().pk

    def hurt(data):
        data.play.damage += 1
        return data

    def send(number):
        character = Character.objects.select_related("owner").get(pk=pk)

        def step(pack):
            database.change(character, hurt)

        try:
            if number % 2:
                save_with_pack(character.owner, character, hurt, lambda before, after: "")
            else:
                act(character.owner, [(character.inventory_id, "manage")], step)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(send, range(12)))
    assert Character.objects.get(pk=pk).play["damage"] == 12
