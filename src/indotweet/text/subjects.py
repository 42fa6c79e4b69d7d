"""Which words can name a subject. An insult or an everyday verb says nothing of what a tweet is about."""

import re

from indotweet.text import lexicon
from indotweet.text.phrases import Kind, TermFinder

_LAUGHTER = re.compile(r"[awok]*w[ao]?k[awok]*|a?[wk]{4,}|(?:a?h+[aei]+){2,}h*|lol|lmao|https?")
_REACTIONS = """
    anjing anjir anjay anjg ajg anj anjeng anying njir njing jir bjir asu babi bangsat bgst bajingan brengsek kampret
    keparat kontol kntl memek ngentot jancok jancuk cok cuk tai taik sialan setan iblis dajjal biadab laknat bangke
    tolol goblok goblog gblk bego bodoh bodo dungu dongo idiot bloon pekok gila sinting stress stres edan gendeng
    bacot najis buset busyet kocak lucu konyol aneh parah jahat otak mulut waras muak capek malu emosi kesal kesel
    kecewa payah salut puas lega ngawur kacau ribet nyaman praktis membantu bersyukur halu asbun ngeri lawak
    fuck fucking fucked shit damn bitch ass asshole stupid dumb wtf hell crap omg
"""
_ADDRESS = """
    allah tuhan astaga astagfirullah astaghfirullah alhamdulillah masyaallah insyaallah amin ampun aduh duh waduh wah
    wow woi woy hah halo hai ayo mari yok oke ok please plis tolong mohon maaf terima kasih makasih semoga moga selamat
    bapak ibu bu pak om bos guys gaes teman sobat beliau orang manusia emang memang nya an ku mu ye yaa mah atuh lu gue
    anak rakyat masyarakat warga
"""
_EVERYDAY = """
    bikin buat bilang ngomong omong omongan ngomongnya bicara lihat liat baca dengar pikir mikir berpikir kira rasa
    merasa tahu paham mengerti ingat lupa coba pakai kasih ambil dapat kena suruh disuruh menyuruh minta mending
    mendingan tinggal habis keluar masuk pulang pergi datang jalan suka pengin pengen ingin butuh berharap harap
    dibilang dianggap anggap dikasih dibuat dipakai dijadikan kayak kaya biar bakal cuma doang langsung kemarin besok
    tadi pagi sore malam hari minggu bulan tahun jam kali pas dulu sekarang banyak sedikit dikit salah benar benaran
    beneran baik bagus buruk jelek jelas besar kecil lama cepat mudah gampang susah sulit penting enak mantap keren
    asli serius heran bingung takut sedih senang kasihan sayang sumpah makanya pokoknya soalnya intinya namanya gimana
    bagaimana kenapa mana kemana dimana begini begitu segini segitu sih lagi mulu melulu sok usah udah ngapain nanya
    bawa tunggu menunggu mengurus urus kerjaan isi isinya ujung gara terkait melalui sesuai nomor via amp yakin minimal
    ngasih cuman inimah kau ih dih noh hadeh yaallah maksudnya darimana sekedar sekadar sebatas sekian apapun alias
    dasar bayangkan dianggep kebanyakan entar waktu tanggal beda cari mencari main gede miris kaget sad real ribu juta
    rp cek mengomong mengasih memakai mencoba apasih cuy amit wo
    just like get got going gonna want know think make people really time day today good bad thing things say said
    need look feel let way yes yeah don didn doesn isn ll ve im
"""
_REGIONAL = """
    iki iku kuwi opo sing wes wis ae wae kok ora ra gak ono podo karo seng aku kowe koe kui ki yo to tho rek nek dadi
    iso wong meneh tenan ngene ngono piye sopo kabeh arep gawe ne e teh sia aing
"""
"""The function words of Javanese and Sundanese, which would otherwise make a subject of a language."""
_EMPTY = frozenset(f"{_REACTIONS} {_ADDRESS} {_EVERYDAY} {_REGIONAL}".split())


def names_subject(word: str, finder: TermFinder) -> bool:
    """Whether a written word could be in the name of a subject."""
    kind, key, shown = finder.read(word)
    if kind is not Kind.CONTENT or " " in key or _LAUGHTER.fullmatch(shown):
        return False
    forms = {key, shown, key.removesuffix("nya"), key.partition("-")[0]}
    # Indonesian tweets hold English too.
    return _EMPTY.isdisjoint(forms) and shown.partition("'")[0] not in lexicon.stop_words("en")
