"""`longtable verify`."""

from longtable.cli.export_file import ExportFile, GamePaths, audit_of
from longtable.engine.chance import hash_seed
from longtable.table.export.fingerprints import fingerprint


def verify(file: ExportFile, game: GamePaths = None) -> None:
    """Check an exported game's seed, every move and its result."""
    audit = audit_of(file, game)
    records = sum(1 for _ in audit)
    table = audit.table
    print(f"{audit.rules.game.title}: the seed, all {records} records and the result hold.")
    if table.seeded:
        print("Whoever made this table chose its seed, so they could know every card.")
    if table.fork:
        print(f"Its first {table.fork.at} records are copied from table {table.fork.parent}.")
    print(f"Seed hash: {hash_seed(table.seed)}")
    print(f"Fingerprint: {fingerprint(table)}")
