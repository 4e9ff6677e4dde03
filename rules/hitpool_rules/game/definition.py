"""A whole game. A room keeps its own copy, so that an upgrade never changes a campaign unasked."""

import hashlib
from functools import cached_property
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from hitpool_rules import limits
from hitpool_rules.game import formulas
from hitpool_rules.game.base import FEW, MANY, Name, Names, Part
from hitpool_rules.game.counters import CounterRule
from hitpool_rules.game.damage import DamageRules
from hitpool_rules.game.difficulty import DifficultyRules
from hitpool_rules.game.life import LifeRules
from hitpool_rules.game.prompts import PromptRule, SaveRules
from hitpool_rules.game.rests import RestRule
from hitpool_rules.game.stats import StatRule
from hitpool_rules.game.statuses import StatusRule
from hitpool_rules.game.turns import TurnRules
from hitpool_rules.game.words import Words

Mechanic = Literal["growth", "budget", "collective", "squads"]
Mode = Literal["budget", "collective"]


class Game(Part, frozen=True, dict=True):
    id: Annotated[str, Meta(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$(?!\n)")]
    name: Name
    words: Words
    rests: Annotated[tuple[RestRule, ...], Meta(min_length=1, max_length=6)]
    """From the lightest to the fullest."""
    notice: Annotated[str, Meta(max_length=limits.NOTICE_CHARACTERS)] = ""
    """The credit or licence line that the game's owner asks for."""
    mechanics: Annotated[tuple[Mechanic, ...], FEW] = ()
    """Obscured's growth of Hunters and its budget, Collective HP, and squads."""
    default_mode: Mode = "budget"
    """What a new encounter is unless the GM says otherwise. In "budget", each enemy has its own HP."""
    enemy_levels: Names = ()
    """With none, any short text will do."""
    turns: TurnRules = TurnRules()
    stats: Annotated[tuple[StatRule, ...], Meta(max_length=limits.STATS_PER_CREATURE)] = ()
    damage: DamageRules = DamageRules()
    saves: SaveRules = SaveRules()
    life: LifeRules = LifeRules()
    counters: Annotated[tuple[CounterRule, ...], Meta(max_length=limits.COUNTERS_PER_CREATURE)] = ()
    statuses: Annotated[tuple[StatusRule, ...], MANY] = ()
    prompts: Annotated[tuple[PromptRule, ...], FEW] = ()
    difficulty: DifficultyRules | None = None
    bestiary: Literal["srd-5.2"] | None = None
    """Entries that come with Hitpool, and that every room of this game has from the start."""

    @cached_property
    def revision(self) -> str:
        """It differs between any two definitions."""
        return hashlib.blake2b(msgspec.json.encode(self, order="deterministic"), digest_size=6).hexdigest()

    @cached_property
    def stat_rules(self) -> dict[str, StatRule]:
        return {stat.key: stat for stat in self.stats}

    @cached_property
    def counter_rules(self) -> dict[str, CounterRule]:
        return {counter.key: counter for counter in self.counters}

    @cached_property
    def prompts_after_damage(self) -> list[PromptRule]:
        return [rule for rule in self.prompts if rule.when not in ("turn_start", "turn_end")]

    @cached_property
    def _status_rules(self) -> dict[str, StatusRule]:
        by_type = {
            status.name_by_type.replace("{type}", type).casefold(): status
            for status in self.statuses
            if status.name_by_type
            for type in self.damage.types
        }
        by_alias = {alias.casefold(): status for status in self.statuses for alias in status.also_called}
        return by_alias | by_type | {status.name.casefold(): status for status in self.statuses}

    @cached_property
    def healing_depends_on_hp(self) -> bool:
        """Whether what some counter heals is worked out from its holder's HP."""
        texts = [text for counter in self.counters for text in formulas.texts_of(counter.heals or 0)]
        return any("hp" in formulas.names_in(text) for text in texts)

    def status_rule(self, name: str) -> StatusRule | None:
        """In any letter case."""
        return self._status_rules.get(name.casefold())

    def rest_spending(self, counter: str) -> RestRule | None:
        return next((rest for rest in self.rests if rest.spends == counter), None)

    def rest_rule(self, key: str | None) -> RestRule | None:
        """With no key, the fullest."""
        return next((rest for rest in reversed(self.rests) if key in (None, rest.key)), None)
