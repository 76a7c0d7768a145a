"""Skills, feats, languages and a class's picks. The file has them as totals, with no level."""

import re

from characters.formats.history.levels import Totals, fill_known_levels
from characters.formats.pcgen.aliases import alias, find, is_listed, rewritten, stem
from characters.formats.pcgen.job import Job
from characters.formats.pcgen.levels import MOST_LEVELS, prompts
from characters.formats.pcgen.lines import Field
from characters.formats.pcgen.origin import is_subrace, languages_listed
from characters.formats.shapes import FileRefused
from characters.formats.written.names import Names, choice_names, names_of, option_names
from characters.rules.book.tables import Feat
from characters.rules.build import FeatPick
from characters.rules.levels.replay import standing_after

MOST_FEATS, MOST_PICKS, MOST_RANKS = 60, 100, 100
MOST_SKILLS, MOST_RANKS_IN_ALL = 50, 600  # which bound the time that finding their levels takes
_COMMA = re.compile(r",(?![^(]{0,200}\))")  # outside brackets


def _applied_to(line: Field) -> list[str]:
    """One entry for each taking. It is blank for a feat that names nothing."""
    written = line.first("APPLIEDTO").value[:2000]
    return [" ".join(each.split())[:100] for each in _COMMA.split(written)]


def _types(line: Field) -> set[str]:
    return {kind for each in line.all("TYPE") for kind in each.name.lower().split(".")}


class _Chooser:
    def __init__(self, job: Job) -> None:
        self.job, self.site = job, job.site
        self.has = standing_after(job.site, job.build)
        self.features = Names({key: self.has.book.features[key].name for key in self.has.features})
        self.bought_by: dict[str, set[str]] = {}
        self.ranks: dict[str, float] = {}
        self.feats: list[FeatPick] = []
        self.bonus_feats: list[FeatPick] = []
        self.picks: list[tuple[str, str]] = []

    def check_counts(self) -> None:
        if len(self.feats) > MOST_FEATS or len(self.picks) > MOST_PICKS:
            raise FileRefused(f"A file can have at most {MOST_FEATS} feats and {MOST_PICKS} other picks.")

    def implied_pick(self, name: str) -> bool:
        """Whether the name stands for one."""
        group, key = alias("picks", rewritten("option", name)) or ("", "")
        if group in self.has.open_picks() and (group, key) not in self.picks:
            self.picks.append((group, key))
        return bool(group)

    def pick(self, group: str, name: str, label: str) -> str:
        key = find(option_names(self.site, group), "option", name) if group in self.site.groups else ""
        if key:
            self.picks.append((group, key))
            self.check_counts()
            self.job.match(self.site.groups[group].name, name)
        elif name:
            self.job.note(f"{label}: {name}.")
        return key

    def _near_skill(self, name: str) -> str:
        key: str = alias("skills", name) or ""
        if key not in names_of(self.site, "skills").names or key in self.ranks:
            return ""
        self.job.guess(f"{name} is read as {self.site.skills[key].name}.")
        return key

    def read_skills(self) -> None:
        names = names_of(self.site, "skills")
        for line in sorted(self.job.lines("SKILL", 1000), key=lambda line: not names.exact(line.name)):
            bought = line.all("CLASSBOUGHT") or [line]
            ranks = round(2 * sum(each.first("RANKS").number(0, MOST_RANKS, 0) for each in bought)) / 2
            if not ranks or self.implied_pick(line.name):
                continue
            if key := names.exact(line.name) or self._near_skill(line.name):
                self.ranks[key] = min(MOST_RANKS, self.ranks.get(key, 0) + ranks)
                buyers = {self.job.classes.get(each.first("CLASS").name.lower(), "") for each in bought}
                if "" not in buyers:
                    self.bought_by[key] = buyers
                if names.exact(line.name):
                    self.job.match("Skills", line.name)
            else:
                self.job.note(f"Skill: {line.name} {ranks:g}. Its points show as unspent.")

    def _choice(self, feat: Feat, name: str) -> str:
        own = Names(self.has.choices_for(feat)) if self.has.nature.creature else None
        return find(own or choice_names(self.site, feat.choice), "option", name)

    def _own_feat(self, name: str, line: Field) -> None:
        kinds = _types(line)
        categories = [
            each for each in ("fighter", "item-creation", "metamagic") if each.replace("-", "") in kinds
        ]
        if key := self.job.own_rule("feat", name, "what it does", categories=categories, stacks=True):
            self.feats.append(FeatPick(key))

    def _comes_with_class(self, name: str, line: Field) -> bool:
        """Older versions save class features and their own switches as feats."""
        known = find(names_of(self.site, "features"), "option", name)
        return bool(find(self.features, "option", name) or (known and "special" in _types(line)))

    def read_feat(self, name: str, line: Field) -> None:
        names = names_of(self.site, "feats")
        key, chosen = names.exact(name), _applied_to(line)
        if not key and names.exact(stem(name)) and self.site.feats[names.exact(stem(name))].choice:
            key, chosen = names.exact(stem(name)), [name.partition("(")[2].removesuffix(")")]
        if not key and (self.implied_pick(name) or self._comes_with_class(name, line)):
            self.job.match("Class features", name)
            return
        feat = self.site.feats.get(key)
        for each in chosen if not feat or feat.choice or feat.stacks else chosen[:1]:
            whole_name = f"{name} ({each})" if each and "(" not in name else name
            choice = self._choice(feat, each) if feat and feat.choice else None
            if feat and (choice or not each or not feat.choice):
                self.feats.append(FeatPick(key, choice or None))
                self.job.match("Feats", whole_name if choice else name)
            else:
                self._own_feat(whole_name, line)
            self.check_counts()
        if feat and not (feat.choice or feat.stacks) and any(chosen):
            self.job.note(f"{name}: {', '.join(chosen)}.")

    def read_ability(self, line: Field) -> None:
        name, pool = line.first("KEY").name, line.name
        chosen = list(filter(None, _applied_to(line)))
        if not name or is_listed("bookkeeping", name) or is_subrace(line):
            return
        group, own_group = alias("groups", pool), alias("groups", name)
        if group and own_group != group:
            # A pick that was made twice names nothing, twice.
            for _ in range(1 if chosen else len(_applied_to(line))):
                self.pick(group, name, pool)
        if own_group and chosen:
            for each in chosen:
                self.pick(own_group, each, name)
        elif group:
            if chosen:
                self.job.note(f"{name}: {', '.join(chosen)}.")
        elif line.first("CATEGORY").name.upper() == "FEAT":
            before = len(self.feats)
            self.read_feat(name, line)
            self.bonus_feats += self.feats[before:] if pool.upper() != "FEAT" else ()
        elif self.implied_pick(name) or self._comes_with_class(name, line):
            self.job.match("Class features", name)
        else:
            self.job.note(f"{pool}: {', '.join((name, *chosen))}.")

    def read_class_picks(self) -> None:
        job = self.job
        for line in job.lines("CLASS"):
            name = line.first("SUBCLASS").name
            if name not in ("", "None", line.name) and not self.implied_pick(name):
                job.note(f"Kind of {line.name}: {name}.")
            for school in line.first("PROHIBITED").name.split(","):
                if school not in ("", "None"):
                    self.pick("prohibited-schools", school, "Prohibited school")
        for line in job.lines("CLASSABILITIESLEVEL", MOST_LEVELS):
            for prompt in prompts(line):
                group = alias("groups", re.split(r"\W", prompt.name)[0])
                # The feats that a level offered have lines of their own.
                for each in prompt.parts if not prompt.name.startswith(("FEAT", "ABILITY", "VFEAT")) else ():
                    self.pick(group or "", each.name, f"Chosen at {line.name}")
        favored = next(job.line("DEITY").within("WEAPON"), None)
        for line in job.lines("DOMAIN"):
            if key := self.pick("domains", line.name, "Domain"):
                self._domain_weapon(
                    key, line.first("ASSOCIATEDDATA").name or (favored.name if favored else "")
                )
        for line in job.lines("FOLLOWER"):
            kind, race = line.first("TYPE").name, line.first("RACE").name
            if group := alias("groups", kind):
                self.pick(group, rewritten("race", race), kind)
            job.note(f"{kind or 'Follower'} {line.name} has a file of its own.")

    def _domain_weapon(self, domain: str, weapon: str) -> None:
        group = f"{domain}-weapon"
        if group in self.site.groups:
            self.pick(group, weapon, "Favored weapon")

    def read_languages(self) -> list[str]:
        keys = []
        for name in (each.name for each in languages_listed(self.job)):
            if key := names_of(self.site, "languages").exact(name):
                keys.append(key)
                self.job.match("Languages", name)
            else:
                self.job.note(f"Language: {name}.")
        return keys


def read_choices(job: Job) -> None:
    chooser = _Chooser(job)
    chooser.read_skills()
    chooser.read_class_picks()
    for line in (*job.lines("FEAT"), *job.lines("VFEAT")):
        if line.name and not is_listed("bookkeeping", line.name):
            chooser.read_feat(line.name, line)
    for line in job.lines("ABILITY", 500):
        chooser.read_ability(line)
    chooser.check_counts()
    if len(chooser.ranks) > MOST_SKILLS or sum(chooser.ranks.values()) > MOST_RANKS_IN_ALL:
        raise FileRefused(f"A file can have at most {MOST_RANKS_IN_ALL} ranks, in {MOST_SKILLS} skills.")
    classes = tuple(level.character_class for level in job.build.levels)
    scores, languages = job.build.base_scores, chooser.read_languages()
    totals = Totals(
        classes, scores, chooser.ranks, chooser.feats, chooser.picks, languages, chooser.bought_by
    )
    totals.bonus_feats = chooser.bonus_feats
    job.build = fill_known_levels(job.book, job.build, totals)
    held = standing_after(job.site, job.build).ranks
    for key, ranks in chooser.ranks.items():
        if held.get(key, 0) != ranks:
            job.guess(f"{job.site.skills[key].name} has {held.get(key, 0):g} ranks: no points buy {ranks:g}.")
