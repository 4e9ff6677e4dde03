"""Every cap on what a room holds. Together they bound its memory and the size of its snapshot."""

from hitpool_rules.errors import Refusal

NAME_CHARACTERS = 80
NOTES_CHARACTERS = 2_000
TEXT_CHARACTERS = 500  # an announcement, or a class card
LINE_CHARACTERS = 4_000  # a log line's text
ID_CHARACTERS = 64
DICE_CHARACTERS = 100
KEY_CHARACTERS = 30  # a stat's key, a damage type, or an enemy's level
HELP_CHARACTERS = 300
NOTICE_CHARACTERS = 4_000
GAME_FILE_BYTES = 64 << 10
GAME_BYTES = 60 << 10  # as JSON

POINTS = 1_000_000  # any amount, HP or pool counter
MODIFIER = 100  # Durability, CM and Pace bonus, either way from 0
DICE = 100
DIE_SIDES = 1_000

CREATURES_PER_COMMAND = 200
BATCH_COMMANDS = 200
BATCH_CREATURES = 2_000  # each command counts as one, plus those that it targets or adds
BATCH_BYTES = 1 << 20  # its parts' log lines and undo records, as JSON
PLAYER_BATCH_COMMANDS = 20
PLAYER_BATCH_CREATURES = 250
PLAYER_UNDO_REACH = 2_000  # the table's later log lines, each counted once for each of its targets
CREATURES = 2_000
CHARACTERS_PER_PLAYER = 20
PARTY_FOR_PLAYERS = 200  # only a GM can add to a party of this size
ENCOUNTERS = 200
MEMBERS = 100
WAITING_HITS = 100
WAITING_HITS_FOR_PLAYERS = 80  # the rest are kept for GMs
WAITING_HITS_PER_PLAYER = 20
PROMPTS = 600  # and as many secret ones
PROMPTS_FROM_PLAYERS = 400  # beside those, raised by players' hits; and as many secret ones
STATUSES_PER_CREATURE = 20  # and as many hidden ones
STATS_PER_CREATURE = 30
DEFENSES_PER_CREATURE = 30
COUNTERS_PER_CREATURE = 20
PROMPTS_PER_CREATURE = 20  # as many again from players' hits, and as many secret ones of each
TYPES_PER_HIT = 6
DISCOVERED_ENEMIES = 1_000
TURN_MOVES = 500  # how far Back can go, at the least, unless moves name very many creatures
LINKS = 2_000
TABLETOPS = 20
CONDITIONS_PER_TOKEN = 60
COMBATANTS = 400
TOKENS_PER_MEMBER = 50
SEAT_REQUESTS_PER_MEMBER = 3

BESTIARY_ENTRIES = 10_000
BESTIARY_BYTES = 20_000_000  # as JSON; under the limit on uploads, so that an export can always be imported
ENTRY_BYTES = 48_000  # as JSON; under the limit on frames, so that any entry can be edited
ENTRIES_PER_COMMAND = 500
FEATURES = 60  # an entry's traits, and as many actions
FEATURE_CHARACTERS = 4_000


def require_room(count: int, limit: int, things: str, advice: str) -> None:
    """Refuse when `count` would pass `limit`."""
    if count > limit:
        raise Refusal("limit", f"The limit is {limit:,} {things}. {advice}")
