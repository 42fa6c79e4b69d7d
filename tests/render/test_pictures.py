from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from indotweet import UserError
from indotweet.config import resolve
from indotweet.explanation.clouds import write_clouds
from indotweet.explanation.terms import term_table
from indotweet.render.clouds import SCALE, Cloud
from indotweet.render.glyphs import EMOJI_CREDIT
from indotweet.render.style import class_colors, file_names
from indotweet.render.tinted import tinted_html
from indotweet.render.training import confusion_picture, learning_curve
from indotweet.text.attribution import Attribution
from indotweet.text.phrases import emoji_name


def texts(svg):
    return list(ElementTree.fromstring(svg).iterfind(".//{*}text"))


def test_a_cloud_draws_every_term_as_text_in_order_of_weight():
    weights = {"<b>&": 90.0, "kata yang panjang sekali": 70.0} | {f"kata{i}": 60.0 - i for i in range(48)}
    drawn = texts(Cloud(weights, "#0072b2").svg())
    assert [text.text for text in drawn] == list(weights)
    sizes = [int(text.get("font-size")) for text in drawn]
    assert sizes == sorted(sizes, reverse=True) and sizes[0] > sizes[-1] >= 10


def test_a_cloud_draws_emoji_as_pictures_and_no_script_as_boxes(tmp_path):
    cloud = Cloud(
        {":rolling_on_the_floor_laughing:": 9.0, emoji_name("🇮🇩", "id"): 8.0, "中国": 5.0, "да": 4.0}, "#000000"
    )
    assert [text.text for text in texts(cloud.svg())] == ["ZhongGuo", "да"]
    assert len(ElementTree.fromstring(cloud.svg()).findall(".//{*}image")) == 2
    cloud.save(tmp_path, "cloud", "Title", "Caveat.")
    assert [text.text for text in texts((tmp_path / "cloud.svg").read_bytes())][2:] == [
        "Title",
        f"Caveat. {EMOJI_CREDIT}",
    ]
    red, green, blue = np.asarray(Image.open(tmp_path / "cloud.png"), int).reshape(-1, 3).T
    assert np.sum((green > 200) & (blue < 90)) > 1000  # The yellow face.
    assert np.sum((red > 190) & (green < 70)) > 1000  # The flag, whose two letters have no red.


def test_no_word_is_drawn_under_an_emoji(tmp_path):
    weights = {emoji_name(face, "en"): 60.0 for face in "🤣😭🙏😂😡🔥"}
    cloud = Cloud(weights | {f"kata{i}": 10.0 - i / 20 for i in range(40)}, "#000000")
    faces = [mark for mark in cloud._marks if mark.emoji]
    cloud._marks = [mark for mark in cloud._marks if not mark.emoji]
    cloud.save(tmp_path, "words")
    ink = np.asarray(Image.open(tmp_path / "words.png").convert("L"))[::SCALE, ::SCALE] < 128
    assert len(faces) == 6 and ink.any()
    for face in faces:
        assert not ink[face.y : face.y + face.length, face.x : face.x + face.length].any()


def test_odd_labels_get_safe_distinct_file_names():
    labels = ["positive", "../a", "a/b", "a:b", "Yes", "yes", "😀", "é" * 300, "?", "*"]
    names = file_names(labels)
    assert names["positive"] == "positive"
    assert len({name.lower() for name in names.values()}) == len(labels)
    assert all(name.isascii() and len(name) < 80 and not set(name) & set("./\\:*? ") for name in names.values())


def test_a_class_without_rows_gets_a_note(tmp_path, capsys):
    table = term_table([Attribution(1, "a/b", ["mantap"], [1.0], 1.0, 0.0, 1)], resolve())
    write_clouds(table, ["a/b", "empty"], tmp_path, resolve())
    assert "no clouds for 'empty'" in capsys.readouterr().err
    clouds = [f"cloud_{measure}_a_b.{kind}" for measure in ("attribution", "frequency") for kind in ("png", "svg")]
    assert sorted(path.name for path in tmp_path.iterdir()) == [*clouds, "terms.csv"]
    assert pd.read_csv(tmp_path / "terms.csv").iloc[0, :6].tolist() == ["a/b", "mantap", 1, 1, 1.0, 1]
    assert np.asarray(Image.open(tmp_path / clouds[0])).std() > 5


def test_colours_are_distinct_and_can_be_chosen():
    colors = class_colors(["other", "Positif", "negative"], resolve(colors="negative=112233").colors)
    assert colors["negative"] == "#112233" and colors["Positif"] == "#0072b2" != colors["other"]
    with pytest.raises(UserError, match="the labels are a"):
        class_colors(["a"], {"b": "#112233"})
    with pytest.raises(UserError, match="six hex digits"):
        resolve(colors="a=red;}")


def test_training_pictures_keep_labels_as_text_and_matplotlib_as_it_was(tmp_path):
    before = dict(matplotlib.rcParams)
    metrics = {"labels": [r"$\bad{$", "<b>"], "confusion": [[3, 1], [0, 0]], "accuracy": 0.75, "f1_macro": 0.4}
    confusion_picture(metrics, tmp_path / "confusion.svg")
    assert {r"$\bad{$", "<b>", "75%"} <= {text.text for text in texts((tmp_path / "confusion.svg").read_bytes())}
    epoch = {"epoch": 1, "train_loss": 0.9, "valid_loss": 0.8, "valid_f1_macro": 0.5, "valid_accuracy": 0.6}
    learning_curve([epoch], 1, tmp_path / "curve.png")
    assert np.asarray(Image.open(tmp_path / "curve.png")).std() > 5
    assert dict(matplotlib.rcParams) == before


def test_tinted_text_is_escaped_and_signed():
    html = tinted_html([Attribution(1, "<i>", ["<script>", "buruk"], [2.0, -1.0], 1.0, 0.0, 1)])
    toward, away = ElementTree.fromstring(html).iterfind(".//span")
    assert toward.text == "<script>" and "0,114,178,0.50" in toward.get("style")
    assert "230,120,0,0.25" in away.get("style")
