"""A room and its log as one JSON file, which `writing` makes, `reading` checks and `restoring` stores.

    {"hitpool_backup": FORMAT, "entities": [...], "log": [...], "bestiary": [...], "sha256": "..."}

It holds no member, token or invite.
"""
