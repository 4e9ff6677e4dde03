"""A virtual tabletop's token, in a room with no server."""


class Token:
    """A token on a tabletop, linked to a new creature that has 30 HP."""

    def __init__(self, t, creature=None, shared=False, **link):
        self.t, self.creature = t, creature or t.hunter(max_hp=30)
        t.send("take_tabletop", tabletop="foundry:world", tab="one")
        token = {"ref": "Actor.1", "creature": self.creature, "shows": {"hp": 30, "temp_hp": 0, "max_hp": 30}}
        t.send("link_tokens", tabletop="foundry:world", tokens=[token | link], shared=shared)

    @property
    def link(self):
        ((id, link),) = self.t.gm["links"].items()
        return link | {"id": id}

    def report(self, tab="one", **report):
        report = {"link": self.link["id"], "revision": self.link["revision"]} | report
        return {"tabletop": "foundry:world", "tab": tab, "reports": [report]}

    def shows(self, hp, temp_hp=0, max_hp=30, **report):
        return self.t.send(
            "sync_hp", **self.report(shows={"hp": hp, "temp_hp": temp_hp, "max_hp": max_hp}, **report)
        )
