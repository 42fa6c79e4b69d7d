import json

import pytest

from indotweet.text.escapes import unescape
from indotweet.text.normalize import PROFILES, Normalizer

WRITTEN = "Antreannya\ntidak\r\ncepat… café 😡🇮🇩\tmahal"


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(WRITTEN)[1:-1],
        json.dumps(json.dumps(WRITTEN)[1:-1])[1:-1],
        repr(WRITTEN.encode())[2:-1],
        ascii(WRITTEN)[1:-1],
        "".join(c if c.isascii() else f"<U+{ord(c):0{4 if ord(c) < 2**16 else 8}X}>" for c in WRITTEN),
        "".join(chr(byte) if byte < 128 else f"<{byte:x}>" for byte in WRITTEN.encode()),
    ],
)
def test_each_tool_s_escapes(saved):
    assert unescape(saved) == WRITTEN
    for profile in PROFILES:
        assert Normalizer(profile)(saved) == Normalizer(profile)(WRITTEN)


@pytest.mark.parametrize(
    ("saved", "written"),
    [
        ("<ed><U+00A0><U+00BD><ed><U+00B8><U+00A1> <f0><U+009F><U+0098><U+00A1> <U+D83D><U+DE21>", "😡 😡 😡"),
        (r"terpotong \xf0\x9f\x98\xa1\xf0\x9f", "terpotong 😡\ufffd"),
        (r"katanya \"gratis\" https:\/\/t.co\/x", 'katanya "gratis" https://t.co/x'),
        (r"Q:\nApa\n\nada", "Q:\nApa\n\nada"),
        ('satu<br />dua <a href="https://x.id"><b>@budi</b></a>_x000D_', "satu\ndua @budi\n"),
    ],
)
def test_other_damage(saved, written):
    assert unescape(saved) == written


@pytest.mark.parametrize(
    "text",
    [
        r"buka C:\new\table.txt atau D:\Data Baru\nilai atau \\server\nama",
        r"¯\_(ツ)_/¯ \o/ :\ \(^o^)/ /\/\ ",
        r"ya\tidak, positif\negatif, iya\nggak, tinggi\rendah, s\d",
        "a<b dan c>d <3 <s>coret</s> <b> <script>alert(1)</script> <face> <U+ZZZZ>",
    ],
)
def test_what_the_author_typed_stays(text):
    assert unescape(text) == text
