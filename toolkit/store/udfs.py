"""Registering Python functions with DuckDB."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import Parameter, Signature
from typing import TYPE_CHECKING, Any

from duckdb.func import FunctionNullHandling, PythonUDFType

from toolkit.store.connection import Connection

if TYPE_CHECKING:
    from toolkit.store.database import Database


@dataclass(frozen=True)
class Function:
    """A Python UDF over Arrow arrays. `load` runs only if a query names it."""

    load: Callable[["Database"], Callable[..., Any]]
    parameters: Sequence[str]
    returns: str = "DOUBLE"
    # It is also handed DuckDB's hash of each argument, which is far quicker to look up than text.
    takes_hashes: bool = False

    def register(self, name: str, db: "Database", connection: Connection) -> None:
        udf, types = self.load(db), list(self.parameters)
        columns = [f"column_{index}" for index in range(len(types))]
        hashes = [f"hash({c}::VARCHAR)" for c in columns] if self.takes_hashes else []
        # DuckDB counts a function's parameters, and takes `*columns` for one.
        places = (f"place_{index}" for index in range(len(columns + hashes)))
        signature = Signature([Parameter(place, Parameter.POSITIONAL_ONLY) for place in places])
        udf.__signature__ = signature  # type: ignore[attr-defined]
        connection.create_function(
            f"{name}_by_hash" if hashes else name,
            udf,
            [connection.sqltype(kind) for kind in types + ["UBIGINT"] * len(hashes)],
            connection.sqltype(self.returns),
            type=PythonUDFType.ARROW,
            null_handling=FunctionNullHandling.SPECIAL,
        )
        if hashes:
            call = f"{name}_by_hash({', '.join(columns + hashes)})"
            connection.execute(f"CREATE MACRO {name}({', '.join(columns)}) AS {call}")
