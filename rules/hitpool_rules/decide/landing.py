"""A rolled hit landing on creatures with their own HP: defences, squads' pools, discoveries and prompts."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from hitpool_rules import steps
from hitpool_rules.decide import asking, news, squads
from hitpool_rules.defenses import Working, defenses_of
from hitpool_rules.draft import Draft, names
from hitpool_rules.game.damage import ALL, SCALE_NAMES, DamageStep, Defense, FlatStep
from hitpool_rules.game.words import capitalised
from hitpool_rules.numbering import stem_of
from hitpool_rules.state import Blow, Creature, DamagePart, Horror, Hunter, on_table


class Overrides(Struct, frozen=True):
    """By target, what the sender said of this one hit."""

    scale: Mapping[str, float] = {}
    ignore: Mapping[str, Collection[str]] = {}


class _Taken(Struct, frozen=True):
    creature: Hunter | Horror
    """As it was before the hit."""
    amount: int
    defenses: Sequence[Defense]


class Landing:
    """Making one applies the hit. Then put `explained` in the action's lines, and call `tell_the_rest`.

    A hit that a save has settled is `saved_against`: it is that one creature's, even in a squad.
    """

    def __init__(
        self,
        draft: Draft,
        targets: Sequence[Hunter | Horror],
        blow: Blow,
        overrides: Overrides,
        saved_against: bool = False,
    ) -> None:
        self._draft, self._game, self._blow, self._overrides = draft, draft.game, blow, overrides
        self._announced = blow.amount
        self._changed: list[_Taken] = []
        """Those that didn't simply take what was announced."""
        self._changed_in_party: list[_Taken] = []
        """The table is told what was announced, and never what came of it for an enemy."""
        self._met: list[tuple[Hunter | Horror, Defense]] = []
        self._pool_news: list[str] = []
        by_squad: dict[str, list[Horror]] = {}
        for target in targets:
            if isinstance(target, Horror) and target.squad:
                by_squad.setdefault(target.squad, []).append(target)
            else:
                self._land_on(target)
        for members in by_squad.values():
            self._land_on_squad(members, saved_against)

    def _worked_out(self, target: Hunter | Horror, damage_steps: Sequence[DamageStep]) -> Working:
        scale = self._overrides.scale
        working = Working(self._blow.parts, target, self._game, self._overrides.ignore.get(target.id, ()))
        working.go_through(damage_steps, scale.get(target.id, 1))
        if target.id in scale or working.used or working.total != self._announced:
            taken = _Taken(target, working.total, working.used)
            self._changed.append(taken)
            if isinstance(target, Hunter):
                self._changed_in_party.append(taken)
            for defense in working.used:
                self._met.append((target, defense))
        return working

    def _land_on(self, target: Hunter | Horror) -> None:
        rules, amount = self._game.damage, self._announced
        if target.defenses or target.statuses or rules.has_armor or target.id in self._overrides.scale:
            amount = self._worked_out(target, rules.steps).total
        self._draft.apply(target, steps.TakeDamage(amount, self._blow.critical))
        if self._game.prompts_after_damage:
            asking.after_damage(self._draft, target, amount, self._blow.critical)

    def _land_on_squad(self, members: list[Horror], saved_against: bool) -> None:
        """Flat defences count once for the whole squad, and last, unless each member has its own save."""
        draft, rules, area = self._draft, self._game.damage, self._blow.area
        squad = draft.squad_of(members[0])
        # Any other hit counts even if its target has just fallen, as when two players strike at once.
        caught = [member for member in members if member.hp or not area]
        if squad is None or not caught:
            return
        shared_steps = [step for step in rules.steps if isinstance(step, FlatStep) and not saved_against]
        own_steps = [step for step in rules.steps if step not in shared_steps]
        workings = [self._worked_out(member, own_steps) for member in caught]
        loss = sum(min(working.total, squad.each) if area else working.total for working in workings)

        parts = [DamagePart(amount, type) for each in workings for type, amount in each.amounts.items()]
        together = Working(parts, caught[0], self._game, self._overrides.ignore.get(caught[0].id, ()))
        before = together.total
        loss += together.go_through(shared_steps).total - before
        self._met += [(caught[0], defense) for defense in together.used]

        left = squads.move_pool(draft, squad, -max(0, loss), [member.id for member in caught])
        why = f" ({', '.join(map(rules.describe, together.used))})" if together.used else ""
        self._pool_news.append(squads.pool_news(caught[0], squad, left) + why)
        for member, working in zip(caught, workings, strict=True):
            asking.after_damage(draft, member, working.total, self._blow.critical)

    # Telling

    def amounts(self, for_gm: bool) -> dict[str, int] | None:
        """For each target that didn't simply take what was announced."""
        told = self._changed if for_gm else self._changed_in_party
        return {taken.creature.id: taken.amount for taken in told} if told else None

    def explained(self, for_gm: bool) -> str:
        """Such as ". Half, fire resistance: Mara takes 4"."""
        if not (told := self._changed if for_gm else self._changed_in_party):
            return ""
        if scale := self._overrides.scale:
            told = sorted(told, key=lambda taken: scale.get(taken.creature.id, 1))
        groups: dict[tuple[str, int], list[Creature]] = {}
        for taken in told:
            groups.setdefault((self._reason(taken, for_gm), taken.amount), []).append(taken.creature)
        text = ""
        for (reason, amount), group in groups.items():
            text += f". {reason}{names(group)} {'takes' if len(group) == 1 else 'take'} {amount}"
        return text

    def _reason(self, taken: _Taken, for_gm: bool) -> str:
        defenses = taken.defenses
        if not for_gm:
            known = set(defenses_of(taken.creature, self._game, with_hidden=False))
            defenses = [each for each in defenses if each in known]
        reasons = list(map(self._game.damage.describe, defenses))
        if scale := SCALE_NAMES.get(self._overrides.scale.get(taken.creature.id, 1)):
            reasons.insert(0, scale)
        return f"{capitalised(', '.join(reasons))}: " if reasons else ""

    def tell_the_rest(self, secret: bool = False) -> None:
        """The party learns nothing from a `secret` hit, which it wasn't told the type of."""
        for sentence in self._pool_news:
            self._draft.add_for_gm(sentence)
        if self._met and self._draft.room.settings.reveal_defenses and not secret:
            _discover(self._draft, self._met)
        news.tell(self._draft)


def _discover(draft: Draft, met: Sequence[tuple[Hunter | Horror, Defense]]) -> None:
    found: dict[str, tuple[str, ...]] = {}
    for creature, defense in met:
        if isinstance(creature, Hunter) or not on_table(creature, draft.room):
            continue
        if defense not in creature.defenses:  # one that a status grants says nothing about its kind of enemy
            continue
        kind = stem_of(creature.name).casefold()
        if defense.key not in found.get(kind, ()):
            found[kind] = (*found.get(kind, ()), defense.key)
            if defense.key not in draft.room.discovered.get(kind, ()):
                _tell_of_discovery(draft, creature, defense)
    if found:  # even if it is old news, so that the party still knows if the first hit is undone
        draft.apply(draft.room, steps.Discover(found))


def _tell_of_discovery(draft: Draft, creature: Horror, defense: Defense) -> None:
    kind = stem_of(creature.name)
    type = "all damage" if defense.to == ALL else defense.to
    if defense.kind == "vulnerability":
        text = f"{kind} is weak to {type}"
    elif defense.kind == "immunity" and not defense.value:
        text = f"{'Damage' if defense.to == ALL else capitalised(type)} does nothing to {kind}"
    else:
        text = f"{kind} resists {type}"
    if draft.table_line is None:  # the sentence names no one creature, so the line has to be given its target
        draft.tell_table("", [creature])
    draft.add_news(True, f"The party learns: {text}")
    draft.add_news(False, text)
