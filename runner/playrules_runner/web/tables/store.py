"""Tables in SQLite. Every later release must open version 1, so a change to the schema is a new migration."""

import json
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import playrules
from playrules_runner.web.rules import digest

_MIGRATIONS = [
    (
        "CREATE TABLE rules (digest TEXT PRIMARY KEY, content TEXT NOT NULL)",
        """CREATE TABLE tables (
            id TEXT PRIMARY KEY, rules TEXT NOT NULL REFERENCES rules, record TEXT NOT NULL,
            by_guest INTEGER NOT NULL, touched REAL NOT NULL, keeper TEXT NOT NULL)""",
        """CREATE TABLE links (
            token TEXT PRIMARY KEY, table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, seat TEXT)""",
        "CREATE INDEX links_by_table ON links (table_id)",
        """CREATE TABLE moves (
            table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE, number INTEGER NOT NULL,
            seat TEXT NOT NULL, text TEXT NOT NULL, chooser TEXT NOT NULL,
            PRIMARY KEY (table_id, number)) WITHOUT ROWID""",
    ),
]

Chooser = Literal["person", "bot", "automatic"]


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Played(NamedTuple):
    seat: str
    text: str
    chooser: Chooser


@dataclass
class Seat:
    """A person's seat has a token, and also a `bot` while it is taken over."""

    name: str
    token: str | None = None
    bot: str | None = None
    opened: bool = False


@dataclass
class Record:
    """All of a table but its rules and its moves."""

    game: str
    seed: int
    seats: dict[str, Seat]
    by_guest: bool = False
    id: str = field(default_factory=new_token)
    spectator: str = field(default_factory=new_token)
    undos: int = 0
    rematch: list[tuple[str | None, str]] = field(default_factory=list)

    @property
    def people(self) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.token]

    @property
    def tokens(self) -> dict[str | None, str]:
        """By seat, with None for the spectators."""
        return {None: self.spectator} | {name: seat.token for name, seat in self.seats.items() if seat.token}


class Displaced(Exception):
    """Another server has opened this table since, or it has been deleted."""


class TableStore:
    """Servers may share a file. The last to load a table keeps it, and nobody else's writes are taken."""

    def __init__(self, path: Path | None) -> None:
        """With no path, the tables last only as long as this process."""
        self._keeper, self._lock = new_token(), threading.Lock()
        try:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                # It holds every seed and link. SQLite gives its journals the same mode.
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
                path.chmod(0o600)
            self._db = sqlite3.connect(path or ":memory:", isolation_level=None, check_same_thread=False)
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise playrules.SaveError(f"Cannot keep tables in {path}: {reason}.") from None

    def _migrate(self) -> None:
        self._db.execute("PRAGMA foreign_keys = ON")
        with self._writing() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise sqlite3.DatabaseError("a later playrules wrote it, so upgrade this one")
            for migration in _MIGRATIONS[version:]:
                for statement in migration:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(_MIGRATIONS)}")
        try:
            self._db.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            # This does not wait for a lock. The server that holds it is making the same change.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        self._db.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def _writing(self, table: str | None = None) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db as db:
            db.execute("BEGIN IMMEDIATE")
            touch = "UPDATE tables SET touched = ? WHERE id = ? AND keeper = ?"
            if table and not db.execute(touch, (time.time(), table, self._keeper)).rowcount:
                raise Displaced
            yield db

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add(self, record: Record, rules: str, moves: list[Played]) -> None:
        with self._writing() as db:
            db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (digest(rules), rules))
            row = (record.id, digest(rules), json.dumps(asdict(record)), record.by_guest, time.time())
            db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)", (*row, self._keeper))
            links = [(token, record.id, seat) for seat, token in record.tokens.items()]
            db.executemany("INSERT INTO links VALUES (?, ?, ?)", links)
            numbered = [(record.id, number, *move) for number, move in enumerate(moves)]
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", numbered)

    def link(self, token: str) -> tuple[str, str | None] | None:
        """The table and the seat."""
        query = "SELECT table_id, seat FROM links WHERE token = ?"
        return next(iter(self._read(query, token)), None) if token.isascii() else None

    def keeps(self, table: str) -> bool:
        return bool(self._read("SELECT 1 FROM tables WHERE id = ? AND keeper = ?", table, self._keeper))

    def claim(self, table: str) -> tuple[Record, str, list[Played]]:
        with self._writing() as db:
            claim = "UPDATE tables SET keeper = ?, touched = ? WHERE id = ?"
            if not db.execute(claim, (self._keeper, time.time(), table)).rowcount:
                raise Displaced
            text, rules = db.execute(
                "SELECT record, content FROM tables JOIN rules ON rules = digest WHERE id = ?", (table,)
            ).fetchone()
            moves = db.execute(
                "SELECT seat, text, chooser FROM moves WHERE table_id = ? ORDER BY number", (table,)
            ).fetchall()
        data = json.loads(text)
        data["seats"] = {name: Seat(**seat) for name, seat in data["seats"].items()}
        return Record(**data), rules, [Played(*move) for move in moves]

    def add_move(self, table: str, number: int, move: Played) -> None:
        with self._writing(table) as db:
            db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", (table, number, *move))

    def update(self, record: Record, moves: int) -> None:
        """Any moves after the first `moves` are dropped."""
        with self._writing(record.id) as db:
            db.execute("UPDATE tables SET record = ? WHERE id = ?", (json.dumps(asdict(record)), record.id))
            db.execute("DELETE FROM moves WHERE table_id = ? AND number >= ?", (record.id, moves))

    def ages(self, *, guests_only: bool = False) -> dict[str, float]:
        """How long each table has lain untouched, the longest first."""
        query = "SELECT id, ? - touched FROM tables WHERE by_guest >= ? ORDER BY touched"
        return dict(self._read(query, time.time(), guests_only))

    def delete(self, tables: list[str]) -> None:
        with self._writing() as db:
            db.executemany("DELETE FROM tables WHERE id = ?", [(table,) for table in tables])
            db.execute("DELETE FROM rules WHERE digest NOT IN (SELECT rules FROM tables)")
