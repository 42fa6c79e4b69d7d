"""JSON and JSON Lines: Twitter's API, scrapers' exports and pandas' own layouts."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from indotweet.data import limits
from indotweet.data.columns.cells import STRING, cell_text
from indotweet.data.columns.names import TEXT
from indotweet.data.formats.annotations import with_labels
from indotweet.data.formats.grid import Table, counted, to_table
from indotweet.errors import UserError

START = re.compile(r'\s*(?:window\.YTD\.\S+ = )?(?=\{\s*["}]|\[\s*[\[{"\]])')
"""How a JSON file starts. A Twitter archive puts an assignment first."""
_GAP = re.compile(r"[\s,\ufeff]*")
_API_FIELDS = ("truncated", "extended_tweet", "note_tweet", "retweeted_status", "referenced_tweets")
_LISTS = ("data", "statuses", "tweets", "results", "items", "records", "rows")


def read_json(text: str, name: str, asked: list[str]) -> Table:
    """A row for each tweet. Nested objects become columns such as `user.name`, and lists stay JSON."""
    columns: dict[str, list[str]] = {}
    rows = empty = 0
    grid: list[list[str]] = []
    try:
        for document in _documents(text, name):
            for record in _records(document):
                if isinstance(record, list):
                    grid.append(list(map(cell_text, record)))
                elif record is None or record == {}:
                    empty += 1
                else:
                    for key, cell in _flat(_whole(record, {}) if isinstance(record, dict) else {"text": record}, "", 1):
                        column = columns.setdefault(cell_text(key), [])
                        column[rows:] = [cell] if len(column) >= rows else [*[""] * (rows - len(column)), cell]
                    rows += 1
                    limits.check_columns(len(columns), name)
                    limits.check_cells(rows, len(columns), name)
    except RecursionError:
        raise UserError(f"{name} is nested deeper than the limit of {limits.NESTING}. Save a flat list.") from None
    if grid and rows:
        raise UserError(f"{name} mixes lists with objects. Save it as one list of objects, one for each tweet.")
    if grid:
        return replace(to_table(grid, name, asked), sheet_row=None)
    frame = pd.DataFrame({key: [*cells, *[""] * (rows - len(cells))] for key, cells in columns.items()}, dtype=STRING)
    return Table(frame, [f"Skipped {counted(empty, 'empty record')}."] if empty else [])


def _documents(text: str, name: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False, parse_int=lambda digits: int(digits) if len(digits) < 100 else digits)
    start = START.match(text)
    position = start.end() if start else 0
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        try:
            document, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise UserError(
                f"{name} is not valid JSON at line {error.lineno:,}, column {error.colno:,}: {error.msg}. "
                "Mend that line, or remove it if a download was cut short there."
            ) from None
        yield document


def _records(document: Any) -> Iterator[Any]:
    """The tweets in a document, which may be one tweet, a list, a page of results or a table by columns."""
    if isinstance(document, list):
        for item in document:
            yield from _records(item) if isinstance(item, dict) else [item]
    elif not isinstance(document, dict) or not document:
        yield document
    elif (labelled := with_labels(document)) is not document or _is_tweet(document):
        yield labelled
    elif isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        yield from (document["columns"], *document["data"])
    elif key := next((key for key in _LISTS if isinstance(document.get(key), list | dict)), None):
        included = _included(document)
        for record in _records(document[key]):
            yield _whole(record, included) if included and isinstance(record, dict) else record
    elif set(document) <= {"meta", "errors", "includes", "__twarc", "limit", "delete"}:
        yield None  # A page without results, or a notice in a stream.
    else:
        yield from _keyed_records(document)


def _keyed_records(document: dict[str, Any]) -> Iterator[Any]:
    values = list(document.values())
    lists = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    if all(isinstance(value, dict) and _is_tweet(value) for value in values):
        yield from values
    elif all(isinstance(value, dict) for value in values):
        keys = dict.fromkeys(key for column in values for key in column)
        yield from ({title: column.get(key) for title, column in document.items()} for key in keys)
    elif len(lists) == 1 and _is_tweet(lists[0][0]):
        yield from lists[0]
    elif all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        yield from (dict(zip(document, row, strict=True)) for row in zip(*values, strict=True))
    else:
        yield document


def _is_tweet(record: dict[str, Any]) -> bool:
    return any(isinstance(value, str) and TEXT.is_name(key) for key, value in record.items())


def _included(page: dict[str, Any]) -> dict[str, Any]:
    """The tweets that those on a page of API v2 refer to, by their ids."""
    tweets = includes.get("tweets") if isinstance(includes := page.get("includes"), dict) else None
    return (
        {str(tweet.get("id")): tweet for tweet in tweets if isinstance(tweet, dict)} if isinstance(tweets, list) else {}
    )


def _whole(tweet: dict[str, Any], included: dict[str, Any]) -> dict[str, Any]:
    """The tweet with its whole text, which Twitter's API keeps elsewhere when it is long or a retweet."""
    if tweet.keys().isdisjoint(("text", "full_text")) or tweet.keys().isdisjoint(_API_FIELDS):
        return tweet
    text = _long_text(tweet)
    referred = tweet.get("referenced_tweets")
    originals = [tweet.get("retweeted_status"), *(referred if isinstance(referred, list) else [])]
    for original in originals:
        if isinstance(original, dict) and original.get("type", "retweeted") == "retweeted":
            whole = _long_text(included.get(str(original.get("id")), original))
            prefix = re.match(r"RT @\w+: ", text)
            text = prefix[0] + whole if prefix and whole else text
    # One file can mix both of the API's names for the text.
    return {"text" if key == "full_text" else key: value for key, value in tweet.items()} | {"text": text}


def _long_text(tweet: dict[str, Any]) -> str:
    for holder in (tweet.get("note_tweet"), tweet.get("extended_tweet"), tweet):
        if isinstance(holder, dict) and (text := holder.get("full_text") or holder.get("text")):
            return cell_text(text)
    return ""


def _flat(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > limits.NESTING:
        raise RecursionError
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, cell_text(value)
