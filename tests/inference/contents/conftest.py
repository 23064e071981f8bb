import pytest

from semcat.inference.contents import TableSearch


@pytest.fixture
def search():
    """The contents of a table, given as columns by name."""

    def search(table, types=None, batch=10**9):
        columns = list(table.values())
        searched = TableSearch(
            list(table), types or ["text"] * len(table), [c[:200] for c in columns]
        )
        for at in range(0, len(columns[0]), batch):
            searched.add([columns[index][at : at + batch] for index in searched.columns])
        return dict(zip(table, searched.contents(), strict=True))

    return search


@pytest.fixture
def column(search):
    return lambda cells, data_type="text": search({"a": list(cells)}, [data_type])["a"]


@pytest.fixture
def kinds(column):
    return lambda *cells: {find.kind for find in column(cells).finds}
