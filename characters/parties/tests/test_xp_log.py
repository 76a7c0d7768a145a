"""The game master's award of XP is a step in each winner's log."""

from characters.parties.loot import award_xp
from characters.sheet.play_log import undo_step
from characters.sheet.tests.casters import saved, seat
from characters.sheet.tests.test_play_pages import play_of
from inventory.models import Deed
from inventory.services.action import act
from inventory.services.undo import undoing


def test_an_award_is_logged_and_taken_back_only_once(owner, django_user_model):
    hero = saved(django_user_model.objects.create(username="player"), "fighter 2")
    seat(owner, hero)
    stash = hero.membership.party.stash_id
    act(owner, [(stash, "manage")], lambda pack: award_xp(pack, [hero], 300))
    line = hero.log.get()
    assert (line.who, line.text) == ("the game master", "XP 1,000 → 1,300.")
    undo_step(hero, line.pk)
    act(owner, *undoing(stash, owner, Deed.objects.latest("pk").pk), is_undo=True)
    assert play_of(hero).xp is None
