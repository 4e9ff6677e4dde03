"""The rooms that `save_format` plays. Between them they hold every shape that is stored.

Each returns its seats, the GM's first, and what the tests need to know beside their snapshots. `undo` names
an action that later ones have built on, with the HP that undoing it must leave, worked out here by hand.
"""

from itertools import count

from tests.support.rooms import Room

TABLETOP = "foundry:w"


class Recorded(Room):
    """Numbers its commands, so that every run stores the same receipts."""

    @classmethod
    def of(cls, server, made):
        room = super().of(server, made)
        room.numbers = count()
        return room

    async def attempt(self, type, **fields):
        return await super().attempt(type, **{"id": str(next(self.numbers))} | fields)

    async def encounter(self, name, **fields):
        return (await self.send("create_encounter", name=name, **fields))["encounter"]

    async def horrors(self, encounter, name, **fields):
        return (await self.send("add_horrors", encounter=encounter, name=name, **fields))["creatures"]

    async def step(self, type="next_turn", **fields):
        view = await self.view()
        turns = view["encounters"][view["room"]["encounter"]].get("turns", {})
        await self.send(type, round=turns.get("round", 0), creature=turns.get("current"), **fields)

    async def prompt(self, kind, creature):
        prompts = (await self.view())["prompts"]
        return next(
            id for id, each in prompts.items() if (each["kind"], each["creature"]) == (kind, creature)
        )

    async def link_of(self, ref):
        """As a report names it."""
        links = (await self.view())["links"]
        return next(
            {"link": id, "revision": each["revision"]} for id, each in links.items() if each["ref"] == ref
        )


async def obscured(server):
    """Growth, a budget, and Collective HP."""
    gm = await Recorded.create(server, "Fixture «é» 🎲")
    amy = await gm.join("Amy")
    await gm.call("POST", "/seat-requests", {"invite": gm.invite, "member": amy.member})
    added = await amy.send("add_hunter", id="1", name="Mara", level=2, durability=1, rolls=[2, 8, 3])
    mara = added["creature"]
    await gm.hunter("Dog", ally=True, notes="Loyal")
    wren = (await gm.send("add_hunter", name="Wren", level=1, rolls=[1, 1]))["creature"]
    await gm.send("level_up", creature=wren, to_level=2, roll=1)
    await gm.send("reroll", creature=wren, die=2, roll=6)
    await gm.send("set_durability", creature=wren, durability=2)

    nave = await gm.encounter("Nave")
    await gm.horrors(nave, "Wraith", level=3, role="elite", cm=2, notes="Flees")
    ghouls = await gm.horrors(nave, "Ghoul", count=3, level="1/2", role="group")
    await gm.horrors(nave, "Lurker", max_hp=14, hidden=True)
    await gm.send(
        "edit_creature", creature=(await gm.horrors(nave, "Rat", level=1, role="group"))[0], max_hp=3
    )
    await gm.send("roll_budget", encounter=nave, rolls=[2, 4])
    await gm.send("allocate", encounter=nave, order=ghouls[::-1])
    await gm.send("copy_encounter", encounter=nave)

    keep = await gm.encounter(
        "Keep", mode="collective", pool={"hp": 10, "boss": 4, "spell": 2}, leftover="pool"
    )
    added = await gm.send("add_monsters", encounter=keep, name="Minion", count=4, worth=1, card="Move 6")
    minions = added["creatures"]
    bosses = (await gm.send("add_monsters", encounter=keep, name="Lich", count=2, worth=9, boss=True))[
        "creatures"
    ]
    await gm.send("add_monsters", encounter=keep, name="Shade", worth=2, hidden=True)
    await gm.send("start_encounter", encounter=keep)
    await gm.send("adjust_pool", encounter=keep, hp=2, boss=1, spell=-1)
    await gm.send("set_settings", enemy_hp="exact", player_damage="approve", trust_invite=True)
    await gm.send("add_status", targets=[mara], name="Burning", rounds=2)
    await gm.send("set_temp_hp", creature=mara, temp_hp=2)
    await gm.send("set_pace", creature=mara, pace=12)
    await gm.step()
    await gm.send("status_damage", creature=mara, status="Burning", round=1, roll=1)
    paid = await gm.send("damage", targets=minions[:2], amount=3)
    await gm.send("resolve_hit", hit=paid["hit"], sacrifice=minions[:1])
    paid = await gm.send("damage", targets=bosses[:1], amount=2)
    await gm.send("resolve_hit", hit=paid["hit"], sacrifice=[])
    paid = await gm.send("damage", targets=bosses[:1], amount=40)
    await gm.send("resolve_hit", hit=paid["hit"], sacrifice=bosses[:1])
    await gm.send("damage", targets=minions[1:], amount=2, source=mara)
    await gm.send("remove_creatures", creatures=minions[3:])
    await gm.send("take_tabletop", tabletop=TABLETOP, tab="t")
    await gm.send(
        "link_tokens", tabletop=TABLETOP, tokens=[{"ref": "a", "creature": mara, "shows": {"hp": 15}}]
    )
    hit = {"id": "hit", "targets": [mara], "amount": 5}
    ack = await gm.attempt("damage", **hit)
    return [gm, amy], {"hit": hit, "ack": ack, "undo": {"action": ack["action"], "hp": {mara: 15}}}


async def dnd5e(server):
    """Stat blocks, typed damage, prompts, a squad, turns of every kind, and the bestiary."""
    gm = await Recorded.create(server, "The Sunken Vault", game="dnd5e")
    amy = await gm.join("Amy")
    await gm.send("set_settings", reveal_defenses=True, players_end_turns=True, player_damage="approve")
    vex = await gm.hunter("Vex", 40, owner=amy.member, level=3, pace_bonus=2, stats={"con": 2, "dex_save": 3})
    tam = await gm.hunter("Tam", 12)
    await gm.send("edit_creature", creature=vex, level=4, max_hp=44, stats={"ac": 16})
    await gm.send("edit_creature", creature=vex, counters={"Ki": {"value": 2, "max": 4, "reset": "short"}})
    await gm.send("set_hp", creature=vex, hp=30)
    await gm.send("rest", kind="short", targets=[vex], clear=["Prone"])
    await gm.send("answer_prompt", prompt=await gm.prompt("spend", vex), roll=4)
    await gm.send("rest", kind="long")
    over = await gm.encounter("The gate")
    await gm.horrors(over, "Guard", max_hp=9)
    await gm.send("start_encounter", encounter=over)
    await gm.send("end_encounter", encounter=over)

    vault = await gm.encounter("The vault")
    sheet = {
        "name": "Ash drake",
        "level": "5",
        "max_hp": 80,
        "hp_dice": "10d10+25",
        "creature_type": "dragon",
        "stats": {"ac": 17},
        "defenses": [
            {"kind": "resistance", "to": "fire", "note": "not while wet"},
            {"kind": "immunity", "to": "poison", "public": True},
        ],
        "counters": {
            "breath": {"value": 0, "max": 1, "name": "Breath", "recharge": 5, "public": True},
            "legendary_actions": {"value": 1, "max": 3, "reset": "turn"},
        },
        "traits": [{"name": "Smoulder", "text": "It sheds dim light."}],
        "actions": [{"name": "Tail", "text": "Hit: 9 (2d6 + 2) bludgeoning damage.", "kind": "Reactions"}],
    }
    entry = (await gm.send("save_entry", sheet=sheet))["entry"]
    (drake,) = await gm.horrors(vault, "Ash drake", entry=entry, dying_rules=True)
    kobolds = await gm.horrors(vault, "Kobold", count=4, max_hp=5, squad=True)
    wolves = await gm.horrors(vault, "Wolf", count=2, max_hp=11)
    (spy,) = await gm.horrors(vault, "Spy", max_hp=20, hidden=True)
    await gm.send("add_turn_row", encounter=vault, name="Lair action", pace=1)
    await gm.send("start_encounter", encounter=vault)
    paces = {vex: 20, spy: 19, drake: 15, wolves[0]: 12, tam: 10, kobolds[0]: 5}
    await gm.send(
        "batch", commands=[{"type": "set_pace", "creature": id, "pace": n} for id, n in paces.items()]
    )
    await gm.send("share_turn", creatures=wolves)
    await gm.send("move_in_order", creature=tam, before=drake)

    await gm.send("add_status", targets=[vex], name="Concentrating")
    await gm.send("add_status", targets=[vex], name="Exhaustion", value=1)
    await gm.send("add_status", targets=[vex], name="Cursed", hidden=True, rounds=9)
    await gm.send("add_status", targets=[drake], name="Prone", until={"creature": vex, "at": "turn_start"})
    await gm.send("add_status", targets=wolves, name="Bleeding", damage="1d4 slashing")
    await gm.send("add_status", targets=[tam], name="Charmed", until={"creature": spy})
    await amy.send("add_status", id="3", targets=[vex], name="Blinded")
    await amy.send("remove_status", id="4", targets=[vex], name="Blinded")
    first_hit = await gm.send("damage", targets=[drake], amount="9 slashing + 8 fire", source=vex)
    await gm.send("damage", targets=[drake, *wolves], amount="6 fire area", scale={wolves[0]: 0.5})
    await gm.send("damage", targets=kobolds[:1], amount=7)
    await gm.send("swap_fallen", creature=kobolds[1])
    await gm.send("edit_creature", creature=kobolds[2], max_hp=6)
    await gm.send("remove_creatures", creatures=kobolds[3:])
    await gm.send("damage", targets=[vex], amount="4d6kh3 cold crit")
    await gm.send("answer_prompt", prompt=await gm.prompt("concentration", vex), roll=18)
    await gm.send("heal", targets=[vex], amount=3)
    await amy.send("heal", id="5", targets=[vex], amount=3)  # which looks like a second entry of the GM's
    await gm.send("damage", targets=[tam], amount=13)
    await amy.send("set_life", id="6", creature=tam, life="stable")
    await gm.send("damage", targets=[tam], amount=1, critical=True)
    await gm.send("adjust_counter", creature=vex, counter="hit_dice", by=-1)

    await gm.step()
    await gm.step()
    await amy.send("next_turn", id="1", round=1, creature=vex)  # during the hidden Spy's turn
    await gm.step()
    await gm.step("delay_turn")
    await gm.send("move_in_order", creature=tam, before=kobolds[0])
    await gm.step()
    await gm.send("answer_prompt", prompt=await gm.prompt("recharge", drake), roll=6)
    for _ in range(4):
        await gm.step()
    await gm.step("previous_turn")
    (latecomer,) = await gm.horrors(vault, "Bat", max_hp=1)
    await gm.send("set_pace", creature=latecomer, pace=25)

    saves = {"scale": {vex: 2}, "ignore": {drake: ["resistance fire"]}}
    await gm.send("damage", targets=[vex, drake, wolves[1]], amount="10 fire dex 15", **saves)
    await gm.send("answer_prompt", prompt=await gm.prompt("save", wolves[1]), choice="success")
    await amy.send("damage", id="2", targets=[drake], amount="5 radiant crit", scale={drake: 2}, source=vex)
    mistake = await gm.send("damage", targets=[spy], amount=15)
    await gm.send("damage", targets=[spy], amount=10)
    undo = await gm.send("undo", action=mistake["action"])
    await gm.send("undo", action=undo["action"])
    # The drake is left with the second hit alone: 6 fire, halved by its resistance.
    return [gm, amy], {"undo": {"action": first_hit["action"], "hp": {drake: 77}}}


async def draw_steel(server):
    """A free turn order, counters that grow with the turns, and a status that a save ends."""
    gm = await Recorded.create(server, "The Black Iron Pact", game="drawsteel")
    hero = await gm.hunter("Kell", 24)
    bridge = await gm.encounter("The bridge")
    (goblin,) = await gm.horrors(bridge, "Goblin", max_hp=15)
    await gm.send("start_encounter", encounter=bridge)
    await gm.send("add_status", targets=[hero], name="Slowed", save_ends=True)
    await gm.step("give_turn", to=hero)
    first_hit = await gm.send("damage", targets=[goblin], amount=4)
    await gm.send("damage", targets=[goblin], amount=5)
    await gm.step("give_turn", to=goblin)
    return [gm], {"undo": {"action": first_hit["action"], "hp": {goblin: 10}}}


async def pathfinder(server):
    """Statuses that fall and that deal damage, and an undo that leaves the turn where it is."""
    gm = await Recorded.create(server, "The Lantern Road", game="pf2e")
    ezren, kyra = await gm.hunter("Ezren", 20), await gm.hunter("Kyra", 25)
    road = await gm.encounter("The road")
    (bandit,) = await gm.horrors(road, "Bandit", max_hp=18)
    await gm.send("start_encounter", encounter=road)
    for creature, pace in {bandit: 20, ezren: 15, kyra: 10}.items():
        await gm.send("set_pace", creature=creature, pace=pace)
    await gm.send("add_status", targets=[ezren], name="Frightened", value=2)
    await gm.send("add_status", targets=[ezren], name="Burning", damage="1d6 fire")
    await gm.send("add_status", targets=[bandit], name="Prone", until={"creature": kyra})
    await gm.step()
    removal = await gm.send("remove_creatures", creatures=[bandit])
    await gm.step()
    await gm.send("undo", action=removal["action"])
    await gm.send("add_status", targets=[ezren], name="Dazzled", until={"creature": bandit})
    await gm.step()
    first_hit = await gm.send("damage", targets=[kyra], amount=6)
    await gm.send("heal", targets=[kyra], amount=2)
    return [gm], {"undo": {"action": first_hit["action"], "hp": {kyra: 25}}}


async def joined_turn(server):
    """An enemy joins the turn that the table sees during a hidden one's. A player asks for a save."""
    gm = await Recorded.create(server, "The Old Wood", game="dnd5e")
    amy, wood = await gm.join("Amy"), await gm.encounter("The wood")
    wolf, boar = await gm.horrors(wood, "Beast", count=2, max_hp=9)
    (spy,) = await gm.horrors(wood, "Spy", max_hp=9, hidden=True)
    await gm.send("start_encounter", encounter=wood)
    for creature, pace in {wolf: 3, spy: 2, boar: 1}.items():
        await gm.send("set_pace", creature=creature, pace=pace)
    await gm.step()
    await gm.step()
    await gm.send("share_turn", creatures=[wolf, boar])
    await amy.send("damage", id="1", targets=[wolf], amount="4 fire dex 15")
    first_hit = await gm.send("damage", targets=[boar], amount=2)
    await gm.send("damage", targets=[boar], amount=3)
    return [gm, amy], {"undo": {"action": first_hit["action"], "hp": {boar: 6}}}


async def followed_combat(server):
    """A tabletop's tokens and its combat, in a room that has changed its game."""
    gm = await Recorded.create(server, "On the tabletop", game="plain")
    await gm.send("set_game", game="pf2e")
    tab = {"tabletop": TABLETOP, "tab": "t"}
    await gm.send("take_tabletop", **tab)
    hero = {"ref": "hero", "kind": "hunter", "identity": {"name": "Iona"}, "shows": {"hp": 30, "max_hp": 30}}
    (iona,) = (await gm.send("add_tokens", tabletop=TABLETOP, tokens=[hero], shared=True))["creatures"]
    ogre = {
        "ref": "ogre",
        "kind": "horror",
        "identity": {"name": "Ogre", "hidden": True, "concealed": True},
        "shows": {"hp": 50, "max_hp": 50, "temp_hp": 4},
        "mark": "first",
        "form": "bear",
    }
    combat = {
        "id": "combat",
        "order": [{"ref": "hero", "pace": 17}, {"ref": "ogre", "pace": 8}],
        "turn": {"round": 1, "ref": "hero"},
        "newcomers": [ogre],
        "mark": "turn",
    }
    await gm.send("sync_combat", **tab, combat=combat)
    sheet = {
        "level": "3",
        "stats": {"ac": 17},
        "defenses": [{"kind": "resistance", "to": "fire", "value": 5}],
    }
    report = {"shows": {"hp": 50, "max_hp": 50, "temp_hp": 1}, "form": "bear"}
    await gm.send("sync_hp", **tab, reports=[await gm.link_of("ogre") | report])
    report = {"fingerprint": "f", "identity": ogre["identity"], "sheet": sheet, "conditions": {"drained": 1}}
    await gm.send("sync_tokens", **tab, reports=[await gm.link_of("ogre") | report])
    report = {"fingerprint": "f", "conditions": {"defeated": 1, "drained": 1}}
    await gm.send("sync_tokens", **tab, reports=[await gm.link_of("ogre") | report])
    report = {"shows": {"hp": 0, "max_hp": 50, "temp_hp": 0, "down": True}, "form": "bear"}
    report |= {"mark": "second", "wrote": report["shows"]}
    await gm.send("sync_hp", **tab, reports=[await gm.link_of("ogre") | report])
    first_hit = await gm.send(
        "sync_hp", **tab, reports=[await gm.link_of("hero") | {"shows": {"hp": 24, "max_hp": 30}}]
    )
    await gm.send("damage", targets=[iona], amount=4)
    report = {"shows": {"hp": 9, "max_hp": 30}, "apart": True}
    await gm.send("sync_hp", **tab, reports=[await gm.link_of("hero") | report])
    return [gm], {"undo": {"action": first_hit["action"], "hp": {iona: 26}}}


ROOMS = (obscured, dnd5e, draw_steel, pathfinder, joined_turn, followed_combat)
