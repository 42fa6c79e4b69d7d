import os

from indotweet.comparison.workers import on_gpus, visible_gpus


def test_each_process_sees_one_of_the_gpus_that_the_user_allows(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3, 5")
    seen = list(on_gpus([(os.getenv, ("CUDA_VISIBLE_DEVICES",))] * 5, visible_gpus(2)))
    assert len(seen) == 5
    assert set(seen) == {"3", "5"}
