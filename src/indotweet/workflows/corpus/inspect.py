"""`indotweet inspect`: how a file is read, before any time is spent on it."""

from typing import Any

from indotweet.config import resolve
from indotweet.data.columns.finding import listed
from indotweet.data.columns.labels import refuse_mistyped
from indotweet.data.corpus import read_corpus
from indotweet.data.duplicates import copies_and_near_copies
from indotweet.errors import UserError
from indotweet.progress import note
from indotweet.text.captions import caption


def inspect(source: Any, **options: Any) -> dict[str, Any]:
    """The columns chosen, the counts of rows, labels and duplicates, and the notes on anything skipped or in doubt."""
    settings = resolve(**options)
    corpus = read_corpus(source, settings, dates="optional")
    notes = list(corpus.notes)
    if corpus.label is not None:
        try:
            refuse_mistyped(corpus.label.set_axis(corpus.sheet_row - 1), settings.label_names, corpus.name)
        except UserError as doubt:
            notes.append(str(doubt))
            note(notes[-1])
    texts = corpus.text[corpus.has_text]
    exact, near = (len(texts) - len(set(numbers.tolist())) for numbers in copies_and_near_copies(texts))
    labels = {} if corpus.label is None else {name: int(count) for name, count in corpus.label.value_counts().items()}
    return {
        "rows": len(corpus),
        "columns": list(corpus.table.columns),
        "text_column": " + ".join(corpus.text_columns),
        "label_column": corpus.label_column,
        "date_column": corpus.date_column,
        "labels": labels,
        "unlabelled": len(corpus) - sum(labels.values()),
        "without_text": len(corpus) - len(texts),
        "duplicates": exact,
        "near_duplicates": near - exact,
        "first_date": None if corpus.date is None else corpus.date.min().isoformat(),
        "last_date": None if corpus.date is None else corpus.date.max().isoformat(),
        "examples": texts.head(3).tolist(),
        "notes": notes,
    }


def describe(result: dict[str, Any]) -> str:
    span = f", {result['first_date'][:10]} to {result['last_date'][:10]}" if result["first_date"] else ""
    labels = [f"{name} {count:,}" for name, count in result["labels"].items()]
    facts = {
        "Rows": f"{result['rows']:,}" + f", {result['without_text']:,} without a text" * bool(result["without_text"]),
        "Columns": listed(result["columns"]),
        "Text column": result["text_column"],
        "Label column": result["label_column"] or "(none)",
        "Date column": (result["date_column"] or "(none)") + span,
        "Labels": listed(labels) or "(none)",
        "Unlabelled": f"{result['unlabelled']:,}",
        "Duplicates": f"{result['duplicates']:,} exact, {result['near_duplicates']:,} near",
    }
    facts |= {f"Text {number}": caption(text, 100) for number, text in enumerate(result["examples"], 1)}
    return "\n".join(f"{name:<14}{caption(fact, 2000)}" for name, fact in facts.items())
