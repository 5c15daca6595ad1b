import pytest
from level_files import save

from surefoot.scenes.levels.convert import read_level


@pytest.fixture
def read(tmp_path):
    return lambda name, content, **options: read_level(save(tmp_path / name, content), **options)
