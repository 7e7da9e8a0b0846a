from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Any, Self

import orjson
from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from president.db import statements


class TrackedModel(models.Model):
    """A row that knows which of its columns have changed since it was read."""

    _columns: statements.Columns[Any]
    _found: Sequence[Any]
    _stored: dict[str, Any]

    class Meta:
        abstract = True

    @classmethod
    def tracked(
        cls, db: BaseDatabaseWrapper, columns: statements.Columns[Self], found: Sequence[Any]
    ) -> Self:
        values = columns.values(db, found)
        row = columns.instance(values)
        row._columns, row._found, row._stored = columns, found, values
        return row

    @property
    def changes(self) -> dict[str, Any]:
        present, stored = self.__dict__, self._stored
        # A JSON value may have been changed in place. Parsing it again here spares every read a copy.
        for index, name in _json_columns(self._columns):
            if isinstance(stored[name], dict | list):
                stored[name] = orjson.loads(self._found[index])
        return {name: present[name] for name, value in stored.items() if present[name] != value}

    def as_read(self) -> Self:
        """A copy with its changes undone."""
        row = copy(self)
        row.__dict__.update({name: self._stored[name] for name in self.changes})
        return row


@cache
def _json_columns(columns: statements.Columns[Any]) -> list[tuple[int, str]]:
    model: type[models.Model] = columns.model
    converted = statements.converted_fields(model)
    return [(index, name) for index, name in enumerate(columns.names) if name in converted]
