from contextlib import ExitStack

import pytest

from semcat.ingest import kinds


@pytest.fixture
def opened():
    """A reader of a URL, and its tables by name. No catalog is needed."""
    with ExitStack() as stack:

        def open_url(url):
            reader = stack.enter_context(kinds.open_source(kinds.locate(url), None))
            return reader, {table.table_name: table for table in reader.list().tables}

        yield open_url
