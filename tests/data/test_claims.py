import itertools
from pathlib import Path

import pytest

from indotweet import UserError
from indotweet.config import resolve
from indotweet.data.output import publishing
from indotweet.data.output.claims import Job, claim_file, claim_folder, is_unfinished

JOB = Job("explain", work="a")


def write(folder, files, job=JOB, **options):
    with claim_folder(folder, resolve(**options), job) as claim:
        for name, text in files.items():
            (claim.results / name).parent.mkdir(exist_ok=True)
            (claim.results / name).write_text(text)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".indotweet")
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_two_jobs_cannot_share_a_folder(tmp_path):
    with claim_folder(tmp_path, resolve(), JOB) as claim:
        with pytest.raises(UserError, match="Another process"):
            write(tmp_path, {}, overwrite=True)
        (claim.results / "first.txt").write_text("kept")
    assert contents(tmp_path) == {"first.txt": "kept"}


def test_overwriting_replaces_results_and_spares_other_files(tmp_path):
    write(tmp_path, dict.fromkeys(["cloud_old.png", "cloud_edited.png", "terms.csv", "model/weights"], "old"))
    mine = dict.fromkeys(["thesis.docx", "cloud_edited.png", "model/notes.txt"], "mine")
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    with claim_folder(tmp_path, resolve(overwrite=True), JOB) as claim:
        (claim.results / "terms.csv").write_text("new")
        assert (tmp_path / "terms.csv").read_text() == "old"
    assert contents(tmp_path) == {**mine, "terms.csv": "new"}


@pytest.mark.parametrize("declared", [["terms.csv"], []])
@pytest.mark.parametrize("case", ["changed", "no result of this command", "your input"])
def test_overwriting_never_replaces_an_edit_another_commands_file_or_an_input(tmp_path, case, declared):
    write(tmp_path, {"terms.csv": "old"}, Job("keywords") if "command" in case else JOB)
    if case == "changed":
        (tmp_path / "terms.csv").write_text("filled in")
    before, inputs = contents(tmp_path), [tmp_path / "." / "terms.csv"] * (case == "your input")
    with pytest.raises(UserError, match=case):
        write(tmp_path, {"terms.csv": "new"}, Job("explain", inputs, declared), overwrite=True)
    assert contents(tmp_path) == before


def test_a_folder_of_the_users_called_unfinished_is_left_alone(tmp_path):
    (tmp_path / "unfinished").mkdir()
    (tmp_path / "unfinished" / "draft.txt").write_text("mine")
    with pytest.raises(UserError, match="needs the name"):
        write(tmp_path, {}, overwrite=True)
    assert (tmp_path / "unfinished" / "draft.txt").read_text() == "mine"


def test_resuming_does_nothing_only_if_this_very_job_is_finished(tmp_path):
    out = tmp_path / "out.csv"
    with claim_file(out, resolve(), JOB) as claim:
        (claim.results / out.name).write_text("done")
    with claim_file(out, resolve(resume=True), JOB) as claim:
        assert claim.finished
    for other in (Job("explain", work="b"), Job("explain", work="a", finish="b")):
        with pytest.raises(UserError, match="not of this data"), claim_file(out, resolve(resume=True), other):
            pass
    assert contents(tmp_path) == {"out.csv": "done"}


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("step", range(7))
def test_a_job_stopped_while_moving_its_results_leaves_the_earlier_ones(tmp_path, monkeypatch, step, killed):
    old = {"model/weights": "old", "metrics.json": "old"}
    write(tmp_path, old)
    replace, calls = Path.replace, itertools.count()

    def stop(source, target):
        if next(calls) == step:
            if killed:
                monkeypatch.setattr(publishing, "undo_moves", lambda staging: None)
            raise KeyboardInterrupt
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", stop)
    with pytest.raises(KeyboardInterrupt):
        write(tmp_path, dict.fromkeys(old, "new"), overwrite=True)
    monkeypatch.undo()
    if killed and step:
        assert is_unfinished(tmp_path, "model")
        with pytest.raises(UserError, match="already exists"):
            write(tmp_path, {})
    assert contents(tmp_path) == old


def test_a_librarys_own_error_for_a_full_disk_becomes_the_systems(tmp_path):
    from safetensors import SafetensorError

    with pytest.raises(OSError, match="disk full"), claim_folder(tmp_path, resolve(), JOB):
        raise SafetensorError("Error while serializing: I/O error: No space left on device (os error 28)")


def test_a_receipt_cannot_reach_outside_its_folder(tmp_path):
    write(tmp_path / "out", {"a.txt": "same"})
    (tmp_path / "a.txt").write_text("same")
    receipt = tmp_path / "out" / ".explain.indotweet"
    receipt.write_text(receipt.read_text().replace("a.txt", "../a.txt"))
    write(tmp_path / "out", {"b.txt": "new"}, overwrite=True)
    assert (tmp_path / "a.txt").read_text() == "same"
