"""Random commands that mostly make sense, chosen from what one view shows."""


def _some(rng, ids, most=3):
    ids = sorted(ids)
    return rng.sample(ids, rng.randint(1, min(most, len(ids)))) if ids else ["nothing"]


def _one(rng, ids):
    return _some(rng, ids, 1)[0]


def table_move(rng, view, actions):
    """Something that a GM or a player might do with what everybody sees."""
    creatures, hits = view["creatures"], view["hits"]
    hunter = _one(rng, [id for id, c in creatures.items() if c["kind"] == "hunter"])
    running, hit, anyone = view["room"].get("encounter", "nothing"), _one(rng, hits), _one(rng, creatures)
    status = rng.choice(["Burning", "Antihealing", "Prone"])
    moves = [
        *[("damage", {"targets": _some(rng, creatures), "amount": rng.choice([0, 3, 11, "2d6+3"])})] * 5,
        ("damage", {"targets": [anyone], "amount": 5, "scale": {anyone: 0.5}, "source": hunter}),
        ("heal", {"targets": _some(rng, creatures), "amount": rng.choice([2, "1d8"])}),
        ("add_hunter", {"name": "Wren", "level": rng.randint(1, 3), "method": "rolled"}),
        ("claim", {"creature": hunter}),
        ("level_up", {"creature": hunter, "to_level": creatures.get(hunter, {}).get("level", 0) + 1}),
        ("reroll", {"creature": hunter, "die": rng.randrange(3)}),
        ("set_durability", {"creature": hunter, "durability": rng.randint(-4, 4)}),
        ("set_temp_hp", {"creature": hunter, "temp_hp": rng.randrange(6)}),
        ("set_hp", {"creature": hunter, "hp": rng.randrange(9)}),
        ("rest", {}),
        ("edit_creature", {"creature": anyone, "name": rng.choice(["Ash", "Birch"])}),
        ("remove_creatures", {"creatures": [anyone]}),
        *[("resolve_hit", {"hit": hit, "sacrifice": _some(rng, hits.get(hit, {}).get("targets", ()))[1:]})]
        * 2,
        ("resolve_hit", {"hit": hit, "sacrifice": hits.get(hit, {}).get("targets", [])}),
        ("approve_hit", {"hit": hit}),
        ("dismiss_hit", {"hit": hit}),
        ("adjust_pool", {"encounter": running, "hp": rng.randint(-3, 9), "boss": rng.randrange(3)}),
        ("add_status", {"targets": _some(rng, creatures), "name": status, "rounds": rng.randint(1, 2)}),
        ("remove_status", {"targets": [anyone], "name": status}),
        ("roll_pace", {"targets": _some(rng, creatures)}),
        ("set_settings", {"player_damage": rng.choice(["direct", "approve"])}),
        ("set_settings", {"enemy_hp": rng.choice(["bands", "none"])}),
        ("roll_dice", {"dice": "4d6kh3"}),
        ("announce", {"text": "The bell tolls"}),
        *[("undo", {"action": _one(rng, actions[-4:])})] * 2,
    ]
    if rng.random() < 0.08:
        parts = rng.sample(moves, 2)
        return "batch", {"commands": [{"type": type, **fields} for type, fields in parts]}
    return rng.choice(moves)


def gm_move(rng, view, actions):
    """Anything at all, from the GM's view."""
    if rng.random() < 0.45:
        return table_move(rng, view, actions)
    creatures, encounter = view["creatures"], _one(rng, view["encounters"])
    running, anyone = view["room"].get("encounter", encounter), _one(rng, creatures)
    turns = view["encounters"].get(running, {}).get("turns", {})
    turn = {"round": turns.get("round", 0), "creature": turns.get("current")}
    some = {
        "encounter": rng.choice([encounter, running]),
        "count": rng.randint(1, 3),
        "hidden": rng.random() < 0.3,
    }
    moves = [
        ("create_encounter", {"name": "Crypt", "mode": rng.choice(["budget", "collective"])}),
        (
            "add_horrors",
            {
                **some,
                "name": "Ghoul",
                "level": rng.choice(["1/2", 3]),
                "role": rng.choice(["elite", "group"]),
            },
        ),
        ("add_horrors", {**some, "name": "Wraith", "max_hp": 12}),
        *[
            (
                "add_monsters",
                {**some, "name": "Minion", "worth": rng.randint(1, 3), "boss": rng.random() < 0.2},
            )
        ]
        * 2,
        ("roll_budget", {"encounter": encounter}),
        ("allocate", {"encounter": encounter}),
        *[("start_encounter", {"encounter": encounter})] * 2,
        (rng.choice(["end_encounter", "copy_encounter", "delete_encounter"]), {"encounter": encounter}),
        ("edit_encounter", {"encounter": running, "leftover": rng.choice(["pool", "forgiven"])}),
        ("edit_creature", {"creature": anyone, "hidden": rng.random() < 0.5}),
        (
            "edit_creature",
            {"creature": anyone, **rng.choice([{"max_hp": 7}, {"level": 5}, {"worth": 4}, {"ally": True}])},
        ),
        ("set_settings", {"enemy_hp": "exact"}),
        ("set_pace", {"creature": anyone, "pace": rng.choice([None, 12])}),
        ("roll_pace", {}),
        *[("next_turn", turn)] * 3,
        ("previous_turn", turn),
        ("delay_turn", turn),
        ("give_turn", {**turn, "to": anyone}),
        (
            "status_damage",
            {"round": turn["round"], "creature": turn["creature"] or anyone, "status": "Burning"},
        ),
        *[("undo", {"action": _one(rng, actions[-12:])})] * 3,
    ]
    return rng.choice(moves)
