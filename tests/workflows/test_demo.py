import re

import pandas as pd
import pytest

import indotweet
from indotweet.cli import main


@pytest.mark.filterwarnings("error:constrained_layout not applied")
def test_the_demo_ends_with_clouds_and_a_report(encoder, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runs" / "demo").mkdir(parents=True)
    assert (
        main(["demo", "--model", str(encoder), "--epochs", "1", "--set", "cloud_terms=10", "--set", "sample=40"]) == 0
    )
    said = capsys.readouterr()
    assert str(encoder) in said.err
    assert "indolem/indobertweet-base-uncased" in said.err
    assert said.err.count("Explaining 40 of") == 1 and "--sheet" not in said.err
    out = tmp_path / "runs" / "demo-2"
    assert list(out.glob("clouds/cloud_frequency_*.png"))
    assert (out / "report.html").exists()
    assert (out / "model" / "model.safetensors").exists()
    assert list(pd.read_csv(out / "tweets.csv")) == ["created_at", "text"]
    assert indotweet.read(out / "check.xlsx").label.count() == 320
    assert "320" in re.sub("<.*?>", "", (out / "report.html").read_text()).partition("dikutip")[2][:200]
