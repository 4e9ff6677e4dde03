"""What the GM is sent of the bestiary. Nobody else is sent any of it."""

from hitpool_rules.bestiary.damage_in_text import lines_in
from hitpool_rules.bestiary.entries import Catalog
from hitpool_rules.bestiary.search import Query, search
from hitpool_rules.budget import HorrorRole
from hitpool_rules.commands import Sheet
from hitpool_rules.game.definition import Game
from hitpool_rules.game.levels import level_number
from hitpool_rules.views.shapes import Shape


class _Origin(Shape, frozen=True, kw_only=True):
    entry: str
    """Its id."""
    source: str | None = None
    """The file or book that it came from."""
    shipped: bool = False
    """It comes with the game."""
    saved: bool = False
    """The room itself has it, so it can be deleted. A shipped entry is saved once it has been edited."""


class EntryListing(_Origin, frozen=True, kw_only=True):
    name: str
    level: str | None = None
    creature_type: str | None = None
    role: HorrorRole | None = None
    max_hp: int | None = None
    hp_dice: str | None = None
    worth: int | None = None
    boss: bool = False
    squad: bool = False
    stats: dict[str, int] | None = None


class EntryList(Shape, frozen=True, kw_only=True):
    """From `GET /rooms/{room}/bestiary`, for a GM: one page of the matches, the best first."""

    entries: list[EntryListing]
    total: int
    """How many match."""
    saved: int
    """How many entries the room itself has, matching or not."""
    levels: list[str]
    """With `sources`, those that any entry has, to filter by."""
    sources: list[str]
    notice: str | None = None
    """The credit for the entries that come with the game."""


class EntryView(_Origin, frozen=True, kw_only=True):
    """From `GET /rooms/{room}/bestiary/{entry}`, for a GM."""

    sheet: Sheet
    trait_damage: list[list[str]]
    """For each of the sheet's traits, the damage in its text, as lines for `damage`'s `amount`."""
    action_damage: list[list[str]]


def entry_list(saved: Catalog, shipped: Catalog, query: Query, page: slice, notice: str) -> EntryList:
    ids = search(saved, shipped, query)
    headings = [*saved.headings.values(), *shipped.headings.values()]
    levels = {heading.level for heading in headings if heading.level}
    return EntryList(
        entries=[_listing(id, saved, shipped) for id in ids[page]],
        total=len(ids),
        saved=len(saved.bodies),
        levels=sorted(levels, key=lambda level: (level_number(level), level)),
        sources=sorted({heading.source for heading in headings} - {""}),
        notice=notice or None,
    )


def _listing(id: str, saved: Catalog, shipped: Catalog) -> EntryListing:
    entry = saved.get(id) or shipped.get(id)
    assert entry
    sheet = entry.sheet
    return EntryListing(
        entry=id,
        source=entry.source or None,
        shipped=id in shipped.bodies,
        saved=id in saved.bodies,
        name=sheet.name,
        level=sheet.level,
        creature_type=sheet.creature_type or None,
        role=sheet.role,
        max_hp=sheet.max_hp,
        hp_dice=sheet.hp_dice or None,
        worth=sheet.worth,
        boss=sheet.boss,
        squad=sheet.squad,
        stats={key: value for key, value in (sheet.stats or {}).items() if value is not None} or None,
    )


def entry_view(id: str, saved: Catalog, shipped: Catalog, game: Game) -> EntryView | None:
    if (entry := saved.get(id) or shipped.get(id)) is None:
        return None
    return EntryView(
        entry=id,
        source=entry.source or None,
        shipped=id in shipped.bodies,
        saved=id in saved.bodies,
        sheet=entry.sheet,
        trait_damage=[lines_in(trait.text, game) for trait in entry.sheet.traits],
        action_damage=[lines_in(action.text, game) for action in entry.sheet.actions],
    )
