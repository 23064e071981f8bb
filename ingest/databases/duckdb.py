"""As much of a SQLAlchemy dialect as running a SELECT on DuckDB takes.

duckdb-engine 0.17 cannot inspect under SQLAlchemy 2.1, and duckdb-sqlalchemy 1.5 holds DuckDB
below 2.0, which leaves that version's files unreadable.
"""

from typing import Any

from sqlalchemy import Connection
from sqlalchemy.engine.default import DefaultDialect
from sqlalchemy.sql.compiler import IdentifierPreparer


class _Preparer(IdentifierPreparer):
    database = ""

    def quote_schema(self, schema: str) -> str:
        """Alone, it would be ambiguous in a file of the same name."""
        return f"{self.quote_identifier(self.database)}.{self.quote(schema)}"


class DuckDB(DefaultDialect):
    name, driver, supports_statement_cache = "duckdb", "semcat", True
    preparer = _Preparer
    identifier_preparer: _Preparer

    def initialize(self, connection: Connection) -> None:
        name = connection.exec_driver_sql("SELECT current_database()").scalar_one()
        self.identifier_preparer.database = name

    @classmethod
    def import_dbapi(cls) -> Any:
        import duckdb

        return duckdb

    def do_rollback(self, dbapi_connection: Any) -> None:
        """It never has a transaction open, and would object."""
