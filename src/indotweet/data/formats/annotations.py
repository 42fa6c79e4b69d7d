"""The exports of labelling tools, which keep a tweet's label in a structure of their own."""

from typing import Any

from indotweet.data.columns.names import LABEL


def with_labels(record: dict[str, Any]) -> dict[str, Any]:
    """The record as a tweet's fields and a list of the labels that it was given. Any other record stays as it is."""
    if record.get("answer") in ("accept", "reject", "ignore") and "_task_hash" in record:
        return _from_prodigy(record)
    annotations = record.get("annotations", record.get("completions"))
    if not isinstance(annotations, list):
        return record
    if isinstance(record.get("data"), dict):
        # The task's other fields are left behind, or the day of labelling would be taken for the tweet's date.
        return {"id": record.get("id")} | record["data"] | _label_studio_choices(annotations)
    labels = [each["label"] for each in _objects(annotations) if "label" in each and "start_offset" not in each]
    return {"label": labels} | record if labels else record  # doccano's older layout.


def _from_prodigy(record: dict[str, Any]) -> dict[str, Any]:
    """A task offers either several labels to choose from, or one to accept or reject."""
    offered = record.get("label")
    given = {"accept": record.get("accept", offered), "reject": offered and f"not {offered}", "ignore": None}
    return record | {"label": given[record["answer"]]}


def _label_studio_choices(annotations: list[Any]) -> dict[str, list[Any]]:
    choices: dict[str, list[Any]] = {}
    for annotation in _objects(annotations):
        for result in _objects(None if annotation.get("was_cancelled") else annotation.get("result")):
            question = str(result.get("from_name", "label"))
            for value in _objects([result.get("value")]):
                if given := value.get("choices", value.get("rating")):
                    column = question if LABEL.is_name(question) else f"label_{question}"
                    choices.setdefault(column, []).extend(given if isinstance(given, list) else [given])
    return choices


def _objects(items: Any) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
