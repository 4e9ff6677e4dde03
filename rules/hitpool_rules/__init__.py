"""The arithmetic of Obscured and Collective HP, with no I/O, clock or global randomness.

The names below are the public library. The other modules are the room engine that the server runs, and may
change from one release to the next.
"""

from hitpool_rules import budget, collective, dice, health, hunters
from hitpool_rules.errors import Refusal

__all__ = ["Refusal", "budget", "collective", "dice", "health", "hunters"]
