import json
import subprocess
import sys
from pathlib import Path

import pytest

import indotweet
from indotweet.cli import COMMANDS, main
from indotweet.config import Settings, parse_assignments, resolve
from indotweet.config.reference import reference
from indotweet.config.signatures import signatures

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_and_a_python_function(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: indotweet {command}" in capsys.readouterr().out
    assert callable(getattr(indotweet, command))


def test_starting_up_imports_nothing_slow():
    script = "import sys, indotweet.cli; print({'torch', 'pandas', 'numpy', 'sklearn'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_train_py_is_the_train_command(tmp_path):
    arguments = [sys.executable, ROOT / "train.py", "absent.csv", "--out", tmp_path / "run"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 2
    assert "absent.csv" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_value_may_start_with_a_minus(tmp_path, capsys):
    (tmp_path / "in.csv").write_text("text,label\njelek sekali,-1\nbagus sekali,1\n")
    assert main(["inspect", str(tmp_path / "in.csv"), "--label-names", "-1=buruk,1=baik", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["labels"] == {"buruk": 1, "baik": 1}


def test_options_win_over_the_file(tmp_path):
    (tmp_path / "my.yaml").write_text("epochs: 7\nlearning-rate: 2e-5\nactivation: none\n")
    settings = resolve(tmp_path / "my.yaml", **parse_assignments(["epochs=2"]))
    assert (settings.epochs, settings.learning_rate, settings.activation) == (2, 2e-5, "none")


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.name)
def test_the_ready_configs_are_valid(path):
    assert resolve(path).model_fields_set


def test_no_two_groups_share_a_setting():
    names = [name for group in Settings.__bases__ for name in group.__annotations__]
    assert sorted(names) == sorted(Settings.model_fields)


def test_the_settings_page_is_current():
    assert (ROOT / "docs" / "settings.md").read_text(encoding="utf-8") == reference(), "Run: make settings"


def test_the_api_stub_is_current():
    stub = (ROOT / "src" / "indotweet" / "__init__.pyi").read_text(encoding="utf-8")
    assert stub == signatures(), "Run: make settings"


def test_a_setting_that_would_do_nothing_is_refused_unless_it_is_in_a_file(tmp_path, capsys):
    with pytest.raises(indotweet.UserError, match="epochs does nothing in predict: it belongs to train"):
        indotweet.predict("runs/absent", ["bagus"], epochs=3)
    assert main(["inspect", "absent.csv", "--set", "params.lr.C=2"]) == 2
    assert "params does nothing in inspect" in capsys.readouterr().err
    (tmp_path / "all.yaml").write_text("epochs: 3\n")
    assert indotweet.read(["bagus sekali"], config=tmp_path / "all.yaml")["text"].tolist() == ["bagus sekali"]
