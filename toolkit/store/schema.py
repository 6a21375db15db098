"""The stored tables, as `sql/schema.sql` declares them."""

import re
from functools import cache
from typing import TYPE_CHECKING

from toolkit import resources

if TYPE_CHECKING:
    import pyarrow as pa

_ARROW_NAMES = {"VARCHAR": "string", "INTEGER": "int32", "BIGINT": "int64", "UBIGINT": "uint64"}
_ARROW_NAMES |= {"FLOAT": "float32", "DOUBLE": "float64", "BOOLEAN": "bool"}


@cache
def tables() -> dict[str, dict[str, str]]:
    """Each table's columns, with their DuckDB types."""
    declarations = re.findall(r"CREATE TABLE (\w+) \((.*?)\);", resources.sql("schema"), re.S)
    return {
        table: dict(column.split() for column in columns.split(","))
        for table, columns in declarations
    }


def arrow_schema(table: str) -> "pa.Schema":
    import pyarrow as pa

    def arrow_type(name: str) -> "pa.DataType":
        if name.endswith("[]"):
            return pa.list_(arrow_type(name[:-2]))
        return pa.type_for_alias(_ARROW_NAMES[name])

    return pa.schema([(column, arrow_type(name)) for column, name in tables()[table].items()])
