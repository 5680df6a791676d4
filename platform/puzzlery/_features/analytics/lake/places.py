"""Where things are in a lake, from its root."""

from urllib.parse import quote

from puzzlery._features.analytics.lake.tables import Day

# Spark and Trino skip a name that starts with an underscore.
OWN_FOLDER = "_puzzlery"
STATE = f"{OWN_FOLDER}/state.json"
MANIFEST = f"{OWN_FOLDER}/manifest.txt"
LOCK = f"{OWN_FOLDER}/lock"
DRAFTS = f"{OWN_FOLDER}/drafts"
DAYS = f"{OWN_FOLDER}/days"
# In a day's home, the link to the version of its files that readers see.
CURRENT = "current"


def link_of(table: str, day: Day) -> str:
    return f"{table}/{_partition(day)}/data.parquet"


def home_of(day: Day) -> str:
    return f"{DAYS}/{_partition(day)}"


def draft_of(table: str, day: Day) -> str:
    return f"{DRAFTS}/{table}-{day.date}-{quote(day.game, safe='')}.part"


def _partition(day: Day) -> str:
    """Readers take the game and the date from these folders' names."""
    return f"game={quote(day.game, safe='')}/date={day.date}"
