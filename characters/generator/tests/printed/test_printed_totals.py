"""The engine gives each monster the totals that the SRD prints, or `differences.txt` says why not."""

import pytest

from characters.generator.tests.printed import comparison

LEAST_AGREEMENT = 0.97
BLOCKS = comparison.printed_blocks()
LISTED = comparison.listed_differences()


@pytest.fixture(scope="module")
def compared(book):
    book = comparison.without_open_choices(book)
    return {key: comparison.compare(book, block) for key, block in BLOCKS.items()}


def test_every_block_has_a_row(book):
    """A variant that the SRD gives only in prose has a row and no block."""
    printed = set(book.creatures) & set(BLOCKS)
    assert printed == set(BLOCKS)


def test_the_differences_are_sorted_and_each_has_one_reason():
    numbers = [tuple(number.split(" | ")[:2]) for number, _ in LISTED]
    assert numbers == sorted(set(numbers))
    assert [number for number, reason in LISTED if number.count(" | ") != 3 or not reason.strip()] == []


@pytest.mark.slow
class TestSheets:
    def test_nearly_all_totals_agree(self, compared):
        agreeing = [number.agrees for _, numbers in compared.values() for number in numbers]
        assert sum(agreeing) / len(agreeing) >= LEAST_AGREEMENT

    def test_the_differences_are_just_those_listed(self, compared):
        found = {str(number) for _, numbers in compared.values() for number in numbers if not number.agrees}
        listed = {number for number, _ in LISTED}
        assert sorted(found - listed) == [], "not listed"
        assert sorted(listed - found) == [], "no longer true"

    def test_ranks_fit_the_skill_points_and_the_cap(self, compared):
        problems = ((key, each) for key, (sheet, _) in compared.items() for each in sheet.problems)
        assert [(key, each.message) for key, each in problems if each.code.startswith("skill-")] == []

    def test_no_monster_breaks_another_rule(self, compared):
        problems = ((key, each) for key, (sheet, _) in compared.items() for each in sheet.problems)
        found = {(key, each.code) for key, each in problems if not each.code.startswith("skill-")}
        assert found == set()
