"""As much of a SQLAlchemy dialect as running a SELECT on DuckDB takes.

duckdb-engine 0.17 cannot inspect under SQLAlchemy 2.1, and duckdb-sqlalchemy 1.5 holds DuckDB
below 2.0, which leaves that version's files unreadable.
"""

from typing import Any

from sqlalchemy.engine.default import DefaultDialect


class DuckDB(DefaultDialect):
    name, driver, supports_statement_cache = "duckdb", "semcat", True

    @classmethod
    def import_dbapi(cls) -> Any:
        import duckdb

        return duckdb

    def do_rollback(self, dbapi_connection: Any) -> None:
        """It never has a transaction open, and would object."""
