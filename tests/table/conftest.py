import pytest
from table.kit import Game, skirmish


@pytest.fixture
def game(tmp_path):
    """Opens a table on a skirmish, and by default begins it."""
    games = []

    def start(begin=True, **keys):
        games.append(Game(tmp_path / f"{len(games)}.db", skirmish(**keys)))
        if begin:
            games[-1].do("Begin")
        return games[-1]

    yield start
    for each in games:
        each.table.store.close()
