"""Recognising advertisements. Complaints also speak of prices and discounts, so one kind of cue is never enough."""

import pandas as pd

from indotweet.text.tokens import plain, repair

_OFFERS = {
    "selling": r"""
        \b(ready\ ?sto[ck]+|open\ (po|order|jastip|reseller|bo|slot)|pre-?order|jastip|wts|for\ sale|dropship|reseller
        |(kami|kita|aku|saya)\ (jual|menjual|menyediakan|melayani|menerima\ pesanan)|terima\ (pesanan|orderan)
        |jasa\ (joki|ketik|desain|edit|pembuatan|cetak|sewa|pasang|followers)|joki\ (tugas|skripsi)
        |zonauang|zonajajan|(netflix|spotify|canva|youtube|akun|app)\ premium
        |grosir|sto[ck]+\ terbatas|best\ ?seller)\b
        |^\W*(di)?jual\b""",
    "promotion": r"""
        \b(promo|diskon|discount|disc|cashback|voucher|flash\ ?sale|giveaway|(gratis|free)\ ongkir|beli\ \d\ gratis\ \d
        |buy\ \d\ get\ \d|harga\ (spesial|promo|terjangkau|mulai)
        |termurah|murah\ meriah|bergaransi|kode\ referr?al)\b""",
    "gambling": r"""
        \b(slot\ (gacor|online)|situs\ (slot|togel|gacor|terpercaya)|maxwin|rtp|scatter
        |(agen|bandar)\ (togel|bola|slot)
        |bonus\ (new\ member|deposit|member)|min(imal)?\.?\ depo(sit)?|(slot|toto|bet|gacor|poker)\d{2,3})\b""",
    "loans": r"\b(dana\ (tunai|cepat)|pinjaman\ (cepat|tanpa)|tanpa\ (jaminan|agunan|bi\ checking)|langsung\ cair)\b",
}
_PITCHES = {
    "ordering": r"""
        \b((order|pesan|beli|daftar|belanja|checkout|gabung|join)\ (sekarang|yuk|now|di\ ?sini|via)
        |(yuk+|buruan|cus+|silah?kan)\ (di\ ?)?(order|pesan|beli|borong|checkout|serbu|gabung|join)
        |(info\ (dan|&)\ )?pemesanan|(link|cek|klik)\ (di\ )?bio|klik\ link|(shop|buy|order)\ now|dapatkan
        |bisa\ cod|sebelum\ kehabisan
        |(ber)?minat\W+(bisa\ |langsung\ )?(dm|wa|chat|hub\w*|pm)|(langsung|cus+)\ (dm|wa|chat))\b""",
    "contact": r"""
        (\+62|\b62|\b0)[\ -]?8[\dx]{1,3}[\ .-]?[\dx]{3,4}[\ .-]?[\dx]{3,5}\b|\bwa\.me/|\b(wa|whatsapp|line)\ ?:
        |\b(shopee\.co\.id|shope\.ee|shp\.ee|tokopedia\.(com|link)|lazada\.co\.id)""",
}


def advert_cues(texts: pd.Series) -> pd.Series:
    """For each advertisement the kinds of cue that gave it away, and "" for every other text.

    An advertisement offers something and says how to get it, or else makes two kinds of offer.
    """
    texts = pd.Series([plain(" ".join(repair(text[:2000]).split())) for text in texts], index=texts.index, dtype="str")
    offers = _found(texts, _OFFERS)
    offers = offers[offers.any(axis=1)]
    cues = offers.join(_found(texts[offers.index], _PITCHES))
    cues = cues[cues.sum(axis=1) >= 2]
    named = [", ".join(cues.columns[row]) for row in cues.to_numpy(bool)]
    return pd.Series(named, index=cues.index, dtype="str").reindex(texts.index, fill_value="")


def _found(texts: pd.Series, patterns: dict[str, str]) -> pd.DataFrame:
    # pandas hands a pattern to the much quicker RE2 only without flags, so the layout is taken out here.
    compact = {name: "".join(pattern.replace("\\ ", r"\x20").split()) for name, pattern in patterns.items()}
    return pd.DataFrame({name: texts.str.contains(pattern.replace("(", "(?:")) for name, pattern in compact.items()})
