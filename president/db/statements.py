"""Hand-written SQL for the few statements that every move or notice makes. The ORM takes longer to compile
one than the database does to run it. Columns and conversions still come from the models, for either database.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, JSONField, Model
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)

# On Postgres, the condition of every write that is given to `write_revision`.
IS_REVISED = "EXISTS (SELECT FROM revised)"

Converter = Callable[[Any, Any, BaseDatabaseWrapper], Any]


def database() -> BaseDatabaseWrapper:
    return connections[DEFAULT_DB_ALIAS]


class Columns(Generic[Row]):
    """A model's columns in a SELECT, under the table alias `alias`."""

    def __init__(self, model: type[Row], alias: str, names: Iterable[str] = ()) -> None:
        self.model = model
        self.fields = [_fields(model)[name] for name in names or _fields(model)]
        self.names = [field.attname for field in self.fields]
        self.sql: str = ", ".join(_selected(alias, field) for field in self.fields)

    @cached_property
    def _converters(self) -> list[tuple[str, Converter, Any]]:
        db = database()
        columns = {field.attname: field.get_col(self.model._meta.db_table) for field in self.fields}
        return [
            (name, convert, column)
            for name, column in columns.items()
            for convert in db.ops.get_db_converters(column) + column.get_db_converters(db)
        ]

    def values(self, db: BaseDatabaseWrapper, found: Sequence[Any]) -> dict[str, Any]:
        """`found` starts with these columns."""
        values = dict(zip(self.names, found, strict=False))
        for name, convert, column in self._converters:
            values[name] = convert(values[name], column, db)
        return values

    def read(self, db: BaseDatabaseWrapper, found: Sequence[Any]) -> Row:
        return self.instance(self.values(db, found))

    def instance(self, values: dict[str, Any]) -> Row:
        """Made as unpickling makes one, which skips the signals and checks of `__init__`."""
        row = self.model.__new__(self.model)
        row.__dict__.update(values)
        row._state = ModelState()
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
        return row


def fetch(db: BaseDatabaseWrapper, sql: str, *params: Any) -> list[tuple[Any, ...]]:
    return list(_execute(db, sql, params).fetchall())


class Write(NamedTuple):
    sql: str
    params: list[Any]


def _update(db: BaseDatabaseWrapper, row: Model, changes: dict[str, Any]) -> Write:
    return Write(_update_sql(type(row), tuple(changes)), [*_params(db, row, changes), row.pk])


def update_if(row: Model, changes: dict[str, Any], condition: str, *params: Any) -> bool:
    """Update the row now if it meets this SQL condition, and say whether it did."""
    db = database()
    write = _update(db, row, changes)
    return bool(_execute(db, f"{write.sql} AND {condition}", [*write.params, *params]).rowcount)


def _params(db: BaseDatabaseWrapper, row: Model, changes: dict[str, Any]) -> list[Any]:
    fields = _fields(type(row))
    return [fields[name].get_db_prep_save(value, db) for name, value in changes.items()]


def update_children(db: BaseDatabaseWrapper, rows: Mapping[Row, dict[str, Any]], parent: str) -> list[Write]:
    """Each row gets its own changes. They are of one model, and all have the same value of `parent`.

    Postgres is given them as JSON, so that one prepared statement serves whichever have changed.
    """
    if db.vendor != "postgresql" or not rows:
        return [_update(db, row, changes) for row, changes in rows.items()]
    first = next(iter(rows))
    by_key = {str(row.pk): _for_json(db, row, changes) for row, changes in rows.items()}
    sql = _update_from_json_sql(type(first), parent)
    return [Write(sql, [orjson.dumps(by_key).decode(), getattr(first, parent)])]


def insert(db: BaseDatabaseWrapper, rows: Sequence[Model]) -> list[Write]:
    """For rows of one model, whose key the database does not choose. Again Postgres is given JSON."""
    if not rows:
        return []
    first = rows[0]
    values = [{name: getattr(row, name) for name in _fields(type(first))} for row in rows]
    if db.vendor != "postgresql":
        return [Write(_insert_sql(type(first)), _params(db, first, each)) for each in values]
    document = orjson.dumps([_for_json(db, first, each) for each in values]).decode()
    return [Write(_insert_from_json_sql(type(first)), [document])]


def _for_json(db: BaseDatabaseWrapper, row: Model, values: dict[str, Any]) -> dict[str, Any]:
    fields = converted_fields(type(row))
    return values | {name: fields[name].get_db_prep_save(values[name], db) for name in fields.keys() & values}


def write_revision(db: BaseDatabaseWrapper, row: Any, changes: dict[str, Any], writes: list[Write]) -> bool:
    """Update the row, count up its `revision`, and then make the writes, which must be to different rows.

    If the revision is no longer the one that was read, nothing is written and the answer is False.
    """
    update = _update(db, row, changes | {"revision": row.revision + 1})
    sql, params = f"{update.sql} AND revision = %s", [*update.params, row.revision]
    if db.vendor == "postgresql":
        params += [param for write in writes for param in write.params]
        sql, writes = _as_one(sql, *[write.sql for write in writes]), []
    if not _execute(db, sql, params).rowcount:
        return False
    for write in writes:
        _execute(db, *write)
    return True


def _execute(db: Any, sql: str, params: Sequence[Any]) -> CursorWrapper:
    cursor: CursorWrapper = db.cursor_for(sql) if db.vendor == "postgresql" else db.cursor()
    cursor.execute(sql, params)
    return cursor


@lru_cache(maxsize=1000)
def _as_one(update: str, *writes: str) -> str:
    """One statement, and so one round trip."""
    steps = "".join(f", step{number} AS ({sql})" for number, sql in enumerate(writes))
    return f"WITH revised AS ({update} RETURNING id){steps} SELECT FROM revised"


def _selected(alias: str, field: Field[Any, Any]) -> str:
    column = f'{alias}."{field.column}"'
    # Django expects to parse JSON itself, and psycopg would have done so for a binary result.
    return f"CAST({column} AS text)" if isinstance(field, JSONField) else column


@cache
def _fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    return {field.attname: field for field in model._meta.fields if field.concrete}


@cache
def converted_fields(model: type[Model]) -> dict[str, Field[Any, Any]]:
    """Those whose values differ in Python and in the database. Of the types in use, they hold JSON."""
    return {name: field for name, field in _fields(model).items() if hasattr(field, "from_db_value")}


def _column_list(model: type[Model], *without: str) -> str:
    return ", ".join(f'"{field.column}"' for name, field in _fields(model).items() if name not in without)


@cache
def _update_sql(model: type[Model], names: tuple[str, ...]) -> str:
    assignments = ", ".join(f'"{_fields(model)[name].column}" = %s' for name in names)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s"


@cache
def _update_from_json_sql(model: type[Model], parent: str) -> str:
    columns = _column_list(model, "id", parent)
    return f"""
        UPDATE {model._meta.db_table} target
        SET ({columns}) = (SELECT {columns} FROM jsonb_populate_record(target, changes -> target.id::text))
        FROM (SELECT %s::jsonb AS changes) given WHERE {parent} = %s AND changes ? id::text AND {IS_REVISED}
    """


@cache
def _insert_sql(model: type[Model]) -> str:
    marks = ", ".join(["%s"] * len(_fields(model)))
    return f"INSERT INTO {model._meta.db_table} ({_column_list(model)}) VALUES ({marks})"


@cache
def _insert_from_json_sql(model: type[Model]) -> str:
    table, columns = model._meta.db_table, _column_list(model)
    return f"""
        INSERT INTO {table} ({columns})
        SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s) WHERE {IS_REVISED}
    """
