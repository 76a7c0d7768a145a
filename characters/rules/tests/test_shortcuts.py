"""What makes a sheet quick changes nothing that a caller sees."""

from copy import deepcopy
from dataclasses import asdict, replace

from characters.rules.book.bond import FAMILIAR, Bond
from characters.rules.build import CharacterData, Prepared
from characters.rules.compute import bonded_build, companion_at_rest, compute_sheet
from characters.rules.serving.blocks import block_of
from characters.rules.sheet import Part, Stat


def test_structs_work_as_dataclasses_do():
    stat = Stat(2, [Part("Ring", "item", "deflection", 2)])
    assert replace(stat, total=3) == Stat(3, stat.parts)
    assert asdict(stat)["parts"][0]["source"] == "Ring"
    assert deepcopy(stat) == stat
    assert deepcopy(stat).parts[0] is not stat.parts[0]
    assert stat.notes is not Stat(0, []).notes
    assert replace(Prepared("web"), metamagic=("silent-spell",)) in {Prepared("web", ("silent-spell",))}


def test_familiars_of_one_kind_each_have_their_own_masters_hit_points_and_ranks(book):
    for hp, ranks in ((21, {"spellcraft": 8, "hide": 9}), (1, {}), (30, {"listen": 1, "appraise": 4})):
        bond = Bond(kind=FAMILIAR, creature="cat", level=5, hit_dice=5, hp=hp, ranks=ranks)
        block = companion_at_rest(book, bond)
        in_full = block_of(book, compute_sheet(book, CharacterData(bonded_build(book, bond))))
        assert block == in_full
        assert list(block.skills) == list(in_full.skills)
        assert block.hp.total == max(1, hp // 2)
        assert ("Spellcraft" in block.skills) == ("spellcraft" in ranks)
