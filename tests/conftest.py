import pytest


@pytest.fixture(scope="session", autouse=True)
def no_real_config_folder(tmp_path_factory):
    """Neither a test nor a process that it starts may see the user's own presets and keys."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUREFOOT_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
        yield


def pytest_addoption(parser):
    parser.addoption(
        "--turned",
        type=int,
        metavar="SEED",
        help="run every test of the controller in a randomly turned world too, not only a share",
    )
