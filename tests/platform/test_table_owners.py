"""Each table is written from one folder, and each one that names players is declared."""

import ast
import re
from collections import Counter, defaultdict
from pathlib import Path

import puzzlery
from puzzlery._features.accounts.player_data import DOMAINS
from support.sites import sql

PLATFORM = Path(puzzlery.__file__).parent
WRITE = re.compile(r"\b(?:insert\s+into|merge\s+into|update|delete\s+from|truncate)\s+(\w+)", re.I)
TABLES = "select tablename::text from pg_tables where schemaname = current_schema()"
# A few tables leave out the foreign key, whose checks are slow, so the column's name counts too.
NAMING_PLAYERS = """
    select conrelid::regclass::text from pg_constraint where confrelid = 'players'::regclass
    union
    select table_name::text from information_schema.columns
    where table_schema = current_schema() and column_name = 'player_id'
"""


def folders_that_write(root):
    folders = defaultdict(set)
    for path in root.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                for table in WRITE.findall(node.value):
                    folders[table].add(path.parent.relative_to(root).as_posix())
    return folders


def test_each_table_is_written_from_exactly_one_folder(migrated, database_url):
    folders = folders_that_write(PLATFORM)
    by_table = {table: sorted(folders[table]) for (table,) in sql(database_url, TABLES)}
    assert by_table["entries"] == ["_results/leaderboards"]
    assert by_table.pop("changed_days") == [], "Only triggers write it."
    assert {table: found for table, found in by_table.items() if len(found) != 1} == {}


def test_a_second_writer_would_be_found(tmp_path):
    for folder, statement in (("a", "INSERT INTO frogs"), ("b", "with d as (delete from frogs)")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "store.py").write_text(f'query = f"{statement} {{more}}"')
    assert folders_that_write(tmp_path)["frogs"] == {"a", "b"}


def test_each_table_that_names_players_has_one_merge_erase_and_export(migrated, database_url):
    naming = {"players", *(table for (table,) in sql(database_url, NAMING_PLAYERS))}
    declared = Counter(table for domain in DOMAINS for table in domain.tables)
    assert declared == Counter(naming)
