"""The README of a saved model, as the Hugging Face Hub shows it."""

import json
from pathlib import Path
from typing import Any

import yaml


def model_card(recipe: dict[str, Any], metrics: dict[str, Any]) -> str:
    local = Path(recipe["model"]).exists()
    encoder = Path(recipe["model"]).resolve().name if local else recipe["model"]  # A card is public; a path is not.
    header = {"language": recipe["language"], "pipeline_tag": "text-classification", "library_name": "transformers"}
    if not local:
        header["base_model"] = encoder
    scores = "\n".join(
        f"| {split} | {sum(map(sum, metrics[split]['confusion']))} | {metrics[split]['accuracy']:.3f} "
        f"| {metrics[split]['f1_macro']:.3f} |"
        for split in ("valid", "test")
        if split in metrics
    )
    return f"""---
{yaml.safe_dump(header)}---

# A tweet classifier

`{encoder}`, fine-tuned with indotweet on {metrics["train"]["rows"]:,} rows. The head is a dense layer
of {recipe["head_width"]} with activation `{recipe["activation"]}`. Its labels are:

    {json.dumps(metrics["valid"]["labels"], ensure_ascii=False)}

| Split | Rows | Accuracy | Macro F1 |
|---|---|---|---|
{scores}

The validation rows chose the epoch and calibrated the probabilities, so their scores are slightly hopeful.
Expect lower scores on other subjects and other years.

## Use

```python
import indotweet

indotweet.load("THIS_FOLDER").predict(["pelayanannya cepat"])
```

Without indotweet, first normalise the text as its `{recipe["normalize"]}` profile does. The `indobertweet` profile
is lower case, with `@USER` for mentions, `HTTPURL` for links, and emoji spelled out.

```python
from transformers import pipeline

classify = pipeline("text-classification", "THIS_FOLDER", trust_remote_code=True)
classify("pelayanannya cepat", truncation=True)
```
"""
