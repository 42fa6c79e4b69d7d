"""What an export needs to read raw tweets without indotweet: a script, our own normaliser, and their requirements."""

import re
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from indotweet.text.normalize import Normalizer

PACKAGE = "indotweet_normalizer"
"""The copy has a name of its own, so that it neither hides an installed indotweet nor is hidden by one."""
_IMPORT = re.compile(r"^from indotweet\.([\w.]+) import (\w*)", re.MULTILINE)
_OURS = files("indotweet")


def write_bundle(normalizer: Normalizer, folder: Path) -> None:
    _copy("neural/inference/standalone.py", folder / "predict.py", folder / PACKAGE)
    (folder / "requirements.txt").write_text("\n".join(_requirements(normalizer)) + "\n")


def _copy(source: str, target: Path, package: Path) -> None:
    """Copy one of our modules, and into `package` all of ours that it imports as it loads."""
    code = (_OURS / source).read_text(encoding="utf-8")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(code.replace("from indotweet.", f"from {PACKAGE}."), encoding="utf-8")
    for module, name in _IMPORT.findall(code):
        path = module.replace(".", "/")
        needed = f"{path}/{name}.py" if (_OURS / path).is_dir() else f"{path}.py"
        if not (package / needed).exists():
            _copy(needed, package / needed, package)


def _requirements(normalizer: Normalizer) -> list[str]:
    """Those that read the text are pinned, since another release may name an emoji or stem a word differently."""
    paper, english = normalizer.profile == "paper", normalizer.language == "en"
    pinned = ["anyascii", "emoji", "ftfy", "PySastrawi", "regex", "tokenizers"]
    pinned += ["scikit-learn" if english else "indoNLP"] * paper + ["nltk"] * (english and normalizer.stem)
    free = ["# Python 3.12 or later", "numpy", f"onnxruntime>={version('onnxruntime')}"]
    return free + [f"{name}=={version(name)}" for name in pinned]
