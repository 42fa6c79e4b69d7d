from types import SimpleNamespace

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from indotweet.estimators import boosters


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "openmp"}


@pytest.mark.parametrize(
    ("platform", "module", "loaded", "limit"),
    [
        ("darwin", "lightgbm.sklearn", ["torch", "lightgbm"], 1),
        ("darwin", "sklearn.tree", [], 2),
        ("linux", "lightgbm.sklearn", [], 2),
    ],
)
def test_on_macos_a_booster_loads_after_torch_and_has_one_thread(platform, module, loaded, limit, monkeypatch):
    import lightgbm  # noqa: F401

    imported = []
    monkeypatch.setattr(boosters, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(boosters, "import_module", imported.append)
    with threadpool_limits(2, "openmp"):
        with boosters.safe_beside_torch(module):
            assert threads() == {limit}
        assert threads() == {2}
    assert imported == loaded
