import json
import subprocess
import sys

from indotweet.cli import main

CONTENT = "tanggal;tweet;label\n03/08/2025;antre lama;Negatif\n\n04/08/2025;RT @a: antre lama;negatif\n05/08/2025;;\n"


def test_counts_and_doubts(tmp_path, capsys):
    (tmp_path / "t.csv").write_text(CONTENT)
    assert main(["inspect", str(tmp_path / "t.csv"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [found[f"{job}_column"] for job in ("text", "label", "date")] == ["tweet", "label", "tanggal"]
    assert [found[key] for key in ("rows", "labels", "unlabelled", "duplicates")] == [3, {"Negatif": 2}, 1, 1]
    assert "Skipped 1 row" in found["notes"][0]
    assert "--date-order" in found["notes"][-1]


def test_does_not_load_torch(tmp_path):
    (tmp_path / "t.csv").write_text(CONTENT)
    script = "import sys, indotweet.cli as c; c.main(['inspect', 't.csv']); sys.exit('torch' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0
    assert "Negatif 2" in done.stdout
