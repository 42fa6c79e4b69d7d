"""Getting a model from the Hugging Face Hub once, and never waiting for a Hub that cannot be reached."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache
from huggingface_hub.constants import HF_HUB_ETAG_TIMEOUT
from huggingface_hub.errors import HfHubHTTPError

from indotweet.progress import note

PATIENCE = 3
"""Seconds to wait for the Hub's first answer when there is a copy to fall back on."""
_offline: dict[str, str] = {}


def _cached_folder(name: str) -> Path | None:
    config = try_to_load_from_cache(name, "config.json")
    return Path(config).parent if isinstance(config, str) else None


def reachable(location: str) -> str:
    """A folder as it is. A Hub name too if the Hub answers, and otherwise the folder of its copy in the cache.

    Left to itself, Transformers retries each of a model's files for many seconds before it turns to the cache.
    """
    if Path(location).exists() or location in _offline:
        return _offline.get(location, location)
    cached = _cached_folder(location)
    try:
        get_hf_file_metadata(hf_hub_url(location, "config.json"), timeout=PATIENCE if cached else HF_HUB_ETAG_TIMEOUT)
    except Exception as error:  # Each release of the Hub's client has its own HTTP library, with its own errors.
        if cached:
            note(f"Could not check {location} against the Hub. Using the copy that was downloaded before.")
            return _offline.setdefault(location, str(cached))
        if not isinstance(error, HfHubHTTPError):  # A refusal is for Transformers to explain.
            raise ConnectionError(f"it was never downloaded, and the Hub cannot be reached ({error})") from error
    return location


def revision(name: str) -> str | None:
    """The commit of a Hub model that has been loaded, which names its folder in the cache. A local one has none."""
    folder = None if Path(name).expanduser().exists() else _cached_folder(name)
    return folder.name if folder else None


@contextmanager
def without_conversion() -> Iterator[None]:
    """Given only a `pytorch_model.bin`, Transformers has the Hub convert it, and downloads that too.

    Its one switch is this variable.
    """
    switch = "DISABLE_SAFETENSORS_CONVERSION"
    before, os.environ[switch] = os.environ.get(switch), "1"
    try:
        yield
    finally:
        if before is None:
            os.environ.pop(switch, None)
        else:
            os.environ[switch] = before
