"""The tables that we made in a user's database. No other table is ever changed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

from msgspec import msgpack
from sqlalchemy import BigInteger, Boolean, Column, Connection, Double, Index, MetaData, Table, UnicodeText, inspect
from sqlalchemy.schema import CreateColumn

from casflow.pipeline.collection.roll import number_for
from casflow.pipeline.errors import ConfigurationError

NOTE_KEY = "casflow_note"
"""The column by which a note's rows are found."""
NAME_BYTES = 63
"""PostgreSQL cuts longer names without a word."""
_TYPES = {"str": UnicodeText, "int": BigInteger, "float": Double, "bool": Boolean}

Values = dict[str, Any]


def storable(cell: Any) -> Any:
    """PostgreSQL's text cannot hold NUL."""
    return cell.replace("\0", " ") if isinstance(cell, str) else cell


class OwnTables:
    """A table is ours if it is in our list, and has our key column: the user may have put another in its place."""

    def __init__(self, connection: Connection, listing: Table, prefix: str, place: str) -> None:
        self._connection, self._listing, self._prefix, self._place = connection, listing, prefix, place

    def all(self) -> list[Table]:
        return list(self._tables.values())

    def check(self, names: Iterable[str]) -> None:
        for name in (_short(self._prefix + name) for name in names):
            if name not in self._tables and inspect(self._connection).has_table(name):
                raise self.not_ours(name)

    def not_ours(self, name: str) -> ConfigurationError:
        problem = f'casflow did not create the table "{name}" and will not change it'
        return ConfigurationError(f"{self._place}: {problem}; give ours other names with --table-prefix")

    def has_lost_one(self) -> bool:
        return not self._tables.keys() >= self._listed()

    def forget_lost(self) -> None:
        self._connection.execute(self._listing.delete().where(self._listing.c.name.not_in(list(self._tables))))

    def provide(self, name: str, kinds: Mapping[str, str]) -> Table:
        """The table with at least these columns, which is made or widened if need be."""
        connection, full_name = self._connection, _short(self._prefix + name)
        wanted = dict(zip(_column_names(tuple(kinds)), kinds.values(), strict=True))
        if (table := self._tables.get(full_name)) is None:
            self.check([name])
            connection.execute(self._listing.insert(), {"name": full_name})
            table = _table(full_name, {column: _TYPES[kind] for column, kind in wanted.items()})
            table.append_constraint(Index(_short(f"{full_name}_by_{NOTE_KEY}"), NOTE_KEY))
            table.create(connection)
            self._tables[full_name] = table
        for column, kind in wanted.items():
            if _key(column) not in table.c:
                table.append_column(added := Column(column, _TYPES[kind](), key=_key(column), quote=True))
                quoted = connection.dialect.identifier_preparer.format_table(table)
                connection.exec_driver_sql(f"ALTER TABLE {quoted} ADD {CreateColumn(added).compile(connection)}")
                connection.engine.clear_compiled_cache()
        return table

    def fitted(self, packed: Sequence[tuple[int, bytes]]) -> list[tuple[Table, list[Values]]]:
        """Notes' packed rows as insertions, into tables that by then have a column for each cell."""
        groups: dict[tuple[str, tuple[tuple[str, str], ...]], list[Values]] = {}
        for note_key, tables in packed:
            for name, (kinds, rows) in msgpack.decode(tables).items():
                keys = [_key(column) for column in _column_names(tuple(kinds))]
                groups.setdefault((name, tuple(kinds.items())), []).extend(
                    dict(zip(keys, map(storable, row), strict=True), **{NOTE_KEY: note_key}) for row in rows
                )
        return [(self.provide(name, dict(kinds)), rows) for (name, kinds), rows in groups.items()]

    def _listed(self) -> set[str]:
        is_there = inspect(self._connection).has_table(self._listing.name)
        return set(self._connection.scalars(self._listing.select())) if is_there else set()

    @cached_property
    def _tables(self) -> dict[str, Table]:
        there = inspect(self._connection)
        found = {name: there.get_columns(name) for name in sorted(self._listed()) if there.has_table(name)}
        types = {name: {column["name"]: column["type"] for column in columns} for name, columns in found.items()}
        return {name: _table(name, kinds) for name, kinds in types.items() if kinds.pop(NOTE_KEY, None) is not None}


def _table(name: str, types: Mapping[str, Any]) -> Table:
    columns = [Column(column, kind, key=_key(column), quote=True) for column, kind in types.items()]
    return Table(name, MetaData(), *columns, Column(NOTE_KEY, BigInteger), quote=True)


@lru_cache(maxsize=4096)
def _key(column: str) -> str:
    """Names a column's bound value in letters that every driver takes. Most databases ignore a name's case."""
    return f"c{abs(number_for(column.casefold().encode())):x}"


@lru_cache(maxsize=256)
def _column_names(headings: tuple[str, ...]) -> list[str]:
    """Where two differ only in case, the later keeps its name, as that is the table's own and not a carried one."""
    names: list[str] = []
    taken = {NOTE_KEY}
    for heading in reversed(headings):
        while _short(heading).casefold() in taken:
            heading = f"note_{heading}"
        names.append(_short(heading))
        taken.add(names[-1].casefold())
    return names[::-1]


def _short(name: str) -> str:
    data = storable(name).encode()
    if len(data) <= NAME_BYTES:
        return str(data.decode())
    return f"{data[: NAME_BYTES - 9].decode(errors='ignore')}_{number_for(data) % 2**32:08x}"
