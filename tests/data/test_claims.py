import pytest

from indotweet import UserError
from indotweet.config import resolve
from indotweet.data.output.claims import claim_file, claim_folder


def test_two_jobs_cannot_share_a_folder(tmp_path):
    with claim_folder(tmp_path, resolve()) as claim:
        with pytest.raises(UserError, match="Another process"), claim_folder(tmp_path, resolve(overwrite=True)):
            pass
        (claim.results / "first.txt").write_text("kept")
    assert [path.name for path in tmp_path.iterdir()] == ["first.txt"]


def test_overwriting_replaces_results_and_spares_other_files(tmp_path):
    for name in ("thesis.docx", "cloud_old.png", "terms.csv"):
        (tmp_path / name).write_text("old")
    with claim_folder(tmp_path, resolve(overwrite=True), stale=["cloud_*"]) as claim:
        (claim.results / "terms.csv").write_text("new")
        assert (tmp_path / "terms.csv").read_text() == "old"
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"thesis.docx": "old", "terms.csv": "new"}


def test_a_folder_of_the_users_called_unfinished_is_left_alone(tmp_path):
    (tmp_path / "unfinished").mkdir()
    (tmp_path / "unfinished" / "draft.txt").write_text("mine")
    with pytest.raises(UserError, match="needs the name"), claim_folder(tmp_path, resolve(overwrite=True)):
        pass
    assert (tmp_path / "unfinished" / "draft.txt").read_text() == "mine"


def test_resuming_a_finished_job_does_nothing(tmp_path):
    (tmp_path / "out.csv").write_text("done")
    with claim_file(tmp_path / "out.csv", resolve(resume=True), job="a") as claim:
        assert claim.finished
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]
