"""Killed jobs resume to the result of an uninterrupted one, and failed writes leave earlier results whole."""

import errno
import json
import shutil
import signal
import subprocess
import sys

import pytest

import indotweet
from indotweet.cli import main
from indotweet.neural.inference.corpus_results import Results

KILLED_IN_EPOCH_4 = """
import json, os, signal, sys
import indotweet
from indotweet.neural.training.trainer import _Bar
from indotweet.neural.training import epochs

epochs.QUICK_SAVE = 1000  # Every epoch is saved, however slow this machine's disk.

def kill(self, args, state, control, **_):
    if state.epoch > 3.3:
        os.kill(os.getpid(), signal.SIGKILL)

_Bar.on_step_end = kill
indotweet.train(sys.argv[1], sys.argv[2], **json.loads(sys.argv[3]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_killed_training_resumes_to_the_same_weights(tweets_file, quick, tmp_path, capsys):
    options, out = quick | {"epochs": 5, "device": "cpu"}, tmp_path / "killed"
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_EPOCH_4, tweets_file, out, json.dumps(options)])
    assert killed.returncode == -signal.SIGKILL
    with pytest.raises(indotweet.UserError, match="has not finished"):
        indotweet.load(out)
    with pytest.raises(indotweet.UserError, match="--resume"):
        indotweet.train(tweets_file, out, **options)
    with pytest.raises(indotweet.UserError, match="other data or settings"):
        indotweet.train(tweets_file, out, resume=True, seed=7, **options)

    resumed = indotweet.train(tweets_file, out, resume=True, **options)
    assert "Resuming after epoch 3" in capsys.readouterr().err
    plain = indotweet.train(tweets_file, tmp_path / "plain", **options)
    assert resumed.metrics["train"]["history"] == plain.metrics["train"]["history"]
    weights = [(tmp_path / name / "model" / "model.safetensors").read_bytes() for name in ("killed", "plain")]
    assert weights[0] == weights[1]


@pytest.mark.parametrize(
    ("command", "out", "result"),
    [("predict", "out.csv", "out.csv"), ("embed", "out.npy", "out.npy"), ("explain", "out", "out/attributions.jsonl")],
)
def test_an_interrupted_job_redoes_only_what_is_missing(command, out, result, run, tweets, tmp_path, monkeypatch):
    tweets[:40].to_csv(tmp_path / "in.csv", index=False)
    arguments = [command, *["--model"] * (command == "embed"), str(run), str(tmp_path / "in.csv"), "--out"]
    start, keep, kept = Results.__init__, Results._keep, []

    def keep_or_stop(self, number, values):
        kept.append(number)
        if len(kept) == 3:
            raise KeyboardInterrupt
        keep(self, number, values)

    monkeypatch.setattr(Results, "__init__", lambda *args, **kwargs: start(*args, **kwargs | {"part": 10}))
    monkeypatch.setattr(Results, "_keep", keep_or_stop)
    assert main([*arguments, str(tmp_path / "stopped" / out)]) == 130
    assert not (tmp_path / "stopped" / result).exists()
    assert main([*arguments, str(tmp_path / "stopped" / out), "--resume"]) == 0
    assert kept == [0, 1, 2, 2, 3]
    assert main([*arguments, str(tmp_path / "plain" / out)]) == 0
    assert (tmp_path / "stopped" / result).read_bytes() == (tmp_path / "plain" / result).read_bytes()
    assert not list(tmp_path.rglob("*unfinished"))


def test_a_full_disk_leaves_the_earlier_run_intact(run, tweets_file, encoder, tmp_path, monkeypatch, capsys):
    def full(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    earlier = shutil.copytree(run, tmp_path / "run")
    before = {path: path.read_bytes() for path in earlier.rglob("*") if path.is_file()}
    monkeypatch.setattr("indotweet.data.run_folder.write_table", full)
    options = ["--model", str(encoder), "--epochs", "1", "--overwrite"]
    assert main(["train", str(tweets_file), "--out", str(earlier), *options]) == 1
    assert "No space left" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in earlier.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("manifest.json", '{"format_version": 99}', "Upgrade indotweet"),
        ("model/indotweet.json", '{"format_version": 99}', "Upgrade indotweet"),
        ("manifest.json", '{"format_ver', "damaged"),
        ("model/model.safetensors", "cut short", "damaged"),
        ("model/config.json", "", "damaged"),
        ("model/seen.json", '["0a1b', "seen.json is damaged"),
        ("metrics.json", '{"valid": {"accuracy": 1}}', "metrics.json is damaged"),
        ("vocabulary.json", '{"a": "b"}', "vocabulary.json is damaged"),
        ("config.yaml", "a: [", "config.yaml is damaged"),
    ],
)
def test_a_damaged_or_newer_run_gets_a_clear_error(run, tmp_path, name, content, words):
    copy = shutil.copytree(run, tmp_path / "run")
    (copy / name).write_text(content)
    with pytest.raises(indotweet.UserError, match=words):
        indotweet.load(copy)
