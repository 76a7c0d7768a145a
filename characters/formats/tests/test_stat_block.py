from characters.formats.stat_block import stat_block
from characters.rules.compute import compute_sheet
from characters.tests.builds import armor, character, item, main, off


def block_of(book, data):
    return stat_block(book, data, compute_sheet(book, data))


def rows_of(book, *args, **kwargs):
    return dict(block_of(book, character(book, *args, **kwargs)).rows)


def test_a_fighter_reads_like_a_monster_entry(book):
    gear = armor("full-plate"), main("longsword"), off("shield-heavy-steel"), item("longbow")
    rows = rows_of(book, "fighter 6", *gear, str=18, dex=12, con=14, skills={"climb": 4})
    assert list(rows)[:14] == [
        "Hit Dice", "Initiative", "Speed", "Armor Class", "Base Attack/Grapple", "Attack", "Full Attack",
        "Space/Reach", "Special Attacks", "Special Qualities", "Saves", "Abilities", "Skills", "Feats",
    ]  # fmt: skip
    assert rows["Hit Dice"] == "6d10+12 (72 hp)"
    assert rows["Speed"] == "20 ft. (4 squares)"
    assert rows["Armor Class"] == "21 (+8 armor, +2 shield, +1 Dexterity), touch 11, flat-footed 20"
    assert rows["Base Attack/Grapple"] == "+6/+10"
    assert rows["Attack"] == "Longsword +10 melee (1d8+4/19–20) or Longbow +7 ranged (1d8/×3)"
    assert rows["Full Attack"] == "Longsword +10/+5 melee (1d8+4/19–20); or Longbow +7/+2 ranged (1d8/×3)"
    assert rows["Saves"] == "Fort +7, Ref +3, Will +2"
    assert rows["Skills"] == "Climb +0"


def test_only_the_full_attack_takes_two_weapon_penalties(book):
    rows = rows_of(book, "fighter 1", main("flail"), off("mace-light"), feats=["two-weapon-fighting"], dex=15)
    assert rows["Attack"] == "Flail +1 melee (1d8)"
    assert rows["Full Attack"] == "Flail -1 melee (1d8) and Light mace -1 melee (1d6)"


def test_a_caster_lists_its_spells_by_level(book):
    spells = ["light", "sleep", "sleep"]
    rows = rows_of(book, "wizard 1", int=14, known=spells[:2], prepared=spells)
    assert rows["Wizard Spells Prepared"].startswith("3/2 a day; caster level 1")
    assert rows["1st (DC 13)"] == "Sleep (×2)"


def test_spell_focus_shows_beside_the_spells_that_it_helps(book):
    spells = ["grease", "sleep"]
    rows = rows_of(book, "wizard 1", int=14, known=spells, prepared=spells, feats=["spell-focus:conjuration"])
    assert rows["1st (DC 13)"] == "Grease (DC 14), Sleep"


def test_features_that_only_give_feats_are_left_to_the_feats(book):
    rows = rows_of(book, "ranger 1/fighter 1", race="half-orc")
    assert rows["Special Qualities"].count("Track") == rows["Special Qualities"].count("Bonus feat") == 0
    assert "Track" in rows["Feats"]


def test_a_sense_is_listed_once_with_its_range(book):
    qualities = rows_of(book, "fighter 1", race="dwarf")["Special Qualities"]
    assert qualities.count("Darkvision") == qualities.count("Darkvision 60 ft.") == 1


def test_a_users_text_stays_text(book):
    data = character(book, "fighter 1", item("custom", name="[a](http://b) *c*\n# d\x1b[2J"))
    data.build.name = "<img> `e`"
    block = block_of(book, data)
    assert block.markdown.startswith("### \\<img\\> \\`e\\`\n")
    assert r"\[a\](http\://b) \*c\* \# d \[2J" in block.markdown
    assert "Possessions: [a](http://b) *c* # d [2J, no coins" in block.text.splitlines()


def test_sneak_attack_is_a_special_attack(book):
    assert rows_of(book, "rogue 1")["Special Attacks"] == "Sneak attack +1d6"
