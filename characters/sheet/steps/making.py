"""Work between adventures. Each step spends from the pack, so the ledger tells of it and undoes all of it."""

from characters.rules.book.spell_numbers import ROUNDS_IN
from characters.rules.making import mundane, recipes, spellbooks
from characters.rules.making.costs import Cost
from characters.rules.making.maker import Verdict
from characters.rules.playing import clock, play
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20, plus
from characters.sheet.steps.attempt import Attempt, Question, Step
from characters.sheet.workbench import Workbench
from inventory.forms.items import QuoteForm, cleaned
from inventory.forms.upgrades import UpgradeForm
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned
from inventory.goods.phrases import counted, listed, uncapitalized
from inventory.goods.stacks import label
from inventory.services import moving, pack_care, purse, upgrading
from inventory.web.request_values import number

ADD_XP, TAKE_TEN = "add-xp", "take-10"
# In a pack's memo: the class and spell that undo forgets, or nothing if the check failed.
LEARNED = "learned"


def _bench(attempt: Attempt) -> Workbench:
    assert attempt.pack
    attempt.check_can_act()
    return Workbench(attempt.book, attempt.character, attempt.sheet, attempt.pack)


def _check_quote(attempt: Attempt, cost_cp: int) -> None:
    if cleaned(QuoteForm(attempt.sent))["quoted_cp"] not in (None, cost_cp):
        raise PlayRefused(f"That now costs {format_cp(cost_cp)}. Nothing was changed.")


def _after(attempt: Attempt, days: int, *said: str) -> str:
    """Lets the days pass, and tells all that happened."""
    assert attempt.pack
    ended = clock.pass_time(attempt.book, attempt.sheet, days * ROUNDS_IN["day"])
    return " ".join(filter(None, [*said, *attempt.pack.said, *ended]))


def _spend(attempt: Attempt, bench: Workbench, cost: Cost, verdict: Verdict) -> str:
    """Pays the gold and XP of a magic item, and never a level."""
    sheet, name = attempt.sheet, attempt.character.name
    if verdict.missing:
        raise PlayRefused(f"{name} needs {listed(verdict.missing)} for that.")
    _check_quote(attempt, cost.cp)
    missing = bench.missing_xp(cost)
    short = f"That takes {cost.xp:,} XP, and would cost {name} a level: {missing:,} XP is missing."
    if missing and not bench.adds_own_xp:
        raise PlayRefused(f"{short} The game master can add it.")
    if missing and ADD_XP not in attempt.sent:
        raise Question(short, {ADD_XP: f"Add {missing:,} XP and go on"})
    purse.pay(bench.pack, cost.cp)
    for item, count in verdict.expended:
        assert isinstance(item, Owned)
        pack_care.use(bench.pack, item, count)
    sheet.play.xp_wanted = 0
    said = [f"With {listed(verdict.supplied)}."] if verdict.supplied else []
    said += [f"Added the missing {missing:,} XP."] if missing else []
    if missing != cost.xp:
        said.append(play.add_xp(sheet, missing - cost.xp))
    return " ".join(said)


def _make(attempt: Attempt) -> str:
    bench = _bench(attempt)
    gear, cost, verdict = bench.magic(attempt.sent)
    spent = _spend(attempt, bench, cost, verdict)
    moving.add(bench.pack, gear, rename=True)
    return _after(attempt, cost.days, f"Made {label(gear)} for {cost}.", spent)


def _enchant(attempt: Attempt) -> str:
    bench = _bench(attempt)
    pack, item = bench.pack, bench.item(attempt.sent, "upgraded")
    old = upgrading.to_upgrade(pack, item)
    better = UpgradeForm(pack.catalogue, old, attempt.sent).gear()
    upgrading.price_cp(pack, item, better)
    cost, verdict = recipes.own_upgrade(bench.maker, old, better)
    spent = _spend(attempt, bench, cost, verdict)
    return _after(
        attempt, cost.days, f"Enchanted {upgrading.improve(pack, item, better)}, for {cost}.", spent
    )


def _ask_for_xp(attempt: Attempt) -> str:
    """The party's page then offers it to the game master. Asking for none takes the request back."""
    missing, sheet = number(attempt.sent.get("xp")), attempt.sheet
    if sheet.xp + missing > play.MOST_XP or not (missing or sheet.play.xp_wanted):
        raise PlayRefused("Say how much XP is missing.")
    sheet.play.xp_wanted = sheet.xp + missing if missing else 0
    if not missing:
        return "No longer asks for XP."
    return f"Asked the game master for {missing:,} XP to make an item."


def _d20(attempt: Attempt, label: str) -> int:
    return 10 if TAKE_TEN in attempt.sent else attempt.roller.throw(label, D20).total


def _craft(attempt: Attempt) -> str:
    bench = _bench(attempt)
    pack, plan = bench.pack, bench.craft(attempt.sent)
    job, what, skill = plan.job, label(plan.gear), attempt.book.skills[plan.job.skill].name
    if plan.missing:
        raise PlayRefused(f"{attempt.character.name} needs {listed(plan.missing)} for that.")
    if TAKE_TEN in attempt.sent and plan.bonus + 10 < job.dc:
        raise PlayRefused(f"Taking 10 gives {plan.bonus + 10}, and the DC is {job.dc}. Roll instead.")
    _check_quote(attempt, job.materials_cp)
    purse.have_ready(pack, job.materials_cp)
    results: list[int] = []

    def check() -> int:
        results.append(_d20(attempt, "Week") + plan.bonus)
        return results[-1]

    done = mundane.work(job, check, bench.means_cp - job.materials_cp)
    purse.pay(pack, job.materials_cp + done.ruined_cp)
    shown = f"took 10 for {results[0]}" if TAKE_TEN in attempt.sent else ", ".join(map(str, results))
    dcs = listed(str(piece.dc) for piece in job.pieces)
    attempt.dice.append(f"{skill} {plan.bonus:+} against DC {dcs}: {shown}")
    took = f"{format_cp(job.materials_cp + done.ruined_cp)} and {counted(done.days, 'day')}"
    ruined = f"Ruined materials cost {format_cp(done.ruined_cp)} of that." if done.ruins else ""
    if not done.finished:
        said = f"Gave up on {what} after {took}, with no money to replace the ruined materials."
        return _after(attempt, done.days, said)
    if isinstance(plan.gear, Owned):
        plan.gear.hp = None
        moving.rejoin(pack, plan.gear)
        return _after(attempt, done.days, f"Mended {what} for {took}.", ruined)
    moving.add(pack, plan.gear, rename=True)
    return _after(attempt, done.days, f"Crafted {what} for {took}.", ruined)


def _copy_spell(attempt: Attempt) -> str:
    bench, sheet = _bench(attempt), attempt.sheet
    pack, source = bench.pack, bench.item(attempt.sent, "copied from")
    plans = (each for each in bench.copies() if each.source is source)
    plan = next((each for each in plans if each.lesson.spell.key == attempt.sent.get("spell")), None)
    if plan is None:
        raise PlayRefused(f"{source.name} has no such spell that {attempt.character.name} could learn.")
    lesson, spell = plan.lesson, plan.lesson.spell
    if plan.barred or plan.target is None:
        raise PlayRefused(f"{spell.name} {plan.barred}.")
    if TAKE_TEN in attempt.sent and lesson.bonus + 10 < lesson.dc:
        raise PlayRefused(f"Taking 10 gives {lesson.bonus + 10}, and the DC is {lesson.dc}. Roll instead.")
    _check_quote(attempt, plan.cost_cp)
    purse.have_ready(pack, plan.cost_cp)
    die = _d20(attempt, "Spellcraft")
    thrown = "took 10" if TAKE_TEN in attempt.sent else f"d20 ({die})"
    attempt.dice.append(
        f"Spellcraft against DC {lesson.dc}: {thrown}{plus(lesson.bonus)} = {die + lesson.bonus}"
    )
    name = uncapitalized(spell.name)
    if die + lesson.bonus < lesson.dc:
        sheet.play.failed_copies[spell.key] = spellbooks.spellcraft_ranks(sheet)
        pack.memo[LEARNED] = []
        said = f"Studied {name} for a day in vain. Another rank in Spellcraft allows another try."
        return _after(attempt, spellbooks.DAYS_TO_STUDY, said)
    purse.pay(pack, plan.cost_cp)
    written = moving.write_spell(pack, plan.target, spell.key, lesson.pages)
    spellbooks.learn(sheet.build, lesson.class_key, spell.key)
    sheet.play.failed_copies.pop(spell.key, None)
    pack.memo[LEARNED] = [lesson.class_key, spell.key]
    days = spellbooks.DAYS_TO_STUDY + spellbooks.DAYS_TO_WRITE
    took = listed([counted(lesson.pages, "page"), format_cp(plan.cost_cp), counted(days, "day")])
    said = f"Copied {name} from {source.name} into {written.name}: {took}."
    if source.spell:
        moving.take(pack, source, 1)
    return _after(attempt, days, said, "The scroll is used up." if source.spell else "")


STEPS = (
    Step("make", _make, "pack", uses_pack=True),
    Step("enchant", _enchant, "pack", uses_pack=True),
    Step("craft", _craft, "pack", uses_pack=True),
    Step("copy-spell", _copy_spell, "pack", uses_pack=True),
    Step("ask-for-xp", _ask_for_xp, "about"),
)
