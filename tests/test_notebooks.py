from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


@pytest.mark.parametrize(
    ("name", "result"),
    [("fine_tune", "terms.csv"), ("embeddings_into_baselines", "summary.csv"), ("analyst_form", "report.html")],
)
def test_the_notebook_runs_with_a_tiny_encoder(name, result, encoder, tweets_file, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    (parameters,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    parameters.source += f"\nENCODER = {str(encoder)!r}\nFILE = LABELLED = {str(tweets_file)!r}"
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    assert list(tmp_path.rglob(result))
