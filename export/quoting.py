"""Names as each kind of source wants them in SQL."""

from collections.abc import Callable

from ..ingest.databases.dialects import grammar


def quoter(kind: str) -> Callable[[str], str]:
    """It quotes every name, since what is reserved differs even between a database's versions."""
    from sqlglot import exp

    dialect = grammar(kind)
    return lambda name: exp.to_identifier(name, quoted=True).sql(dialect)
