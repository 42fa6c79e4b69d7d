labels: {negative: negatif, neutral: netral, positive: positif}
months: [Januari, Februari, Maret, April, Mei, Juni, Juli, Agustus, September, Oktober, November, Desember]
dates:
  hour: "{day} {month} {year} pukul {hour:02}.00"
  day: "{day} {month} {year}"
  week: "pekan {day} {month} {year}"
  month: "{month} {year}"
  year: "{year}"
  minute: "{day} {month} {year} pukul {hour:02}.{minute:02}"
  clock: "{hour:02}.00"
  yearless: "{day} {month}"
  tick_hour: "{hour:02}.00\n{day} {mon}"
  tick_day: "{day} {mon}\n{year}"
  tick_week: "{day} {mon}\n{year}"
  tick_month: "{mon}\n{year}"
  tick_year: "{year}"
periods: {hour: jam, day: hari, week: pekan, month: bulan, year: tahun}

title: Apa kata warganet, dan mengapa
n_tweets: "{n} cuitan"
source: "Sumber: {name}"
summary: Ringkasan
lead_counted: "Menurut hitungan model, {share} cuitan tergolong {label}."
lead_checked: "Sekitar {share} cuitan tergolong {label} (kisaran 95%: {range})."
lead_close: "Tidak ada golongan yang jelas unggul. Sekitar {share} cuitan tergolong {label} (kisaran 95%: {range})."
quote_yes: Layak dikutip
quote_no: Belum layak dikutip
quote_none: >-
  Hitungan model bisa jauh meleset. Agar angkanya layak dikutip, beri label pada beberapa ratus cuitan yang diambil
  “indotweet sample”, lalu sertakan lembar itu ke laporan ini dengan --checked.
quote_few: >-
  Cuitan yang diperiksa dan diberi golongan terlalu sedikit ({n}), jadi ini hitungan model. Isi lebih banyak baris
  lembar itu agar angkanya layak dikutip.
quote_checked: "Porsi ini bersandar pada {n} cuitan yang diambil acak lalu diperiksa. Kutiplah bersama kisarannya."
quote_unknown: "Sebanyak {share} cuitan yang tidak dapat dipastikan golongannya tidak ikut dihitung."
voices_counted: "{way}, model menghitung {share} sebagai {label}."
voices_checked: "{way}, sekitar {share} tergolong {label}."
voices_accounts: Jika satu akun satu suara
voices_texts: Jika teks yang disalin dihitung sekali
foreign: >-
  Model ini dibuat untuk bahasa yang berbeda dari bahasa cuitan ini, jadi labelnya hampir tidak berarti di sini.
  Gunakan model untuk bahasa ini.
summary_not_a_poll: Ini suara orang yang menulis cuitan, bukan survei pendapat umum.
summary_caution: "Hati-hati dengan label model:"
summary_topics: "Yang dibicarakan cuitan {label}"
leading: Yang menonjol
leading_none: Tidak ada temuan yang cukup besar untuk ditonjolkan. Perbedaan yang lebih kecil ada di bawah.
leading_nothing_asked: Cuitan ini tidak bertanggal dan tidak berkelompok, jadi hanya topiknya yang dapat dibandingkan.
findings_basis: Perbedaan di sini adalah perbedaan label model, dan hanya yang bukan kebetulan yang disebut.
findings_more: "Temuan lain ({n})"
check_confirms: "Cuitan yang diperiksa menguatkannya ({low} sampai {high} poin)."
check_doubts: "Cuitan yang diperiksa tidak menguatkannya ({low} sampai {high} poin)."
check_few: Cuitan yang diperiksa di sini terlalu sedikit untuk menguatkannya.
read: Baca cuitannya
save: Simpan gambar
search: Cari dalam cuitan
search_hint: Ketik kata atau frasa
search_limit: >-
  Berkas ini terlalu besar untuk dimuat seluruhnya di halaman ini. Pencarian memberi hitungan seluruh berkas untuk kata
  yang ada di sedikitnya {words} cuitan, dan pasangan kata yang ada di sedikitnya {pairs}. Selain itu tertulis “sedikitnya”.

shares_title: Porsi cuitan tiap golongan
caveat_counted: "Hitungan model, belum diperiksa: belum layak dikutip."
caveat_checked: Taksiran dari cuitan yang diperiksa, dengan kisaran 95%.
caveat_mixed: Taksiran dari cuitan yang diperiksa, dengan kisaran 95%. * Hitungan model, karena sedikit yang diperiksa.
caveat_dots: Titik penuh adalah taksiran dari cuitan yang diperiksa, dengan kisaran 95%. Titik kosong adalah hitungan model.
table_mixed: Angka berkisaran 95% adalah taksiran dari cuitan yang diperiksa. Angka tanpa kisaran adalah hitungan model.
bars_counted: Hitungan model
bars_checked: Taksiran, dengan kisaran 95%
parts_more: "Ada {n} lagi di berkas Excel."
parts_few: Terlalu sedikit untuk disimpulkan
parts_counted: "Hitungan model: yang diperiksa terlalu sedikit untuk kisaran"

changed: Apa yang berubah?
rose: naik
fell: turun
when_shift: "sekitar {when}"
when_event: "sejak {when}"
moved_all: "Porsi {label} {moved} dari {outside} menjadi {inside} {side}."
moved_topic: "Pada topik “{topic}”, porsi {label} {moved} dari {outside} menjadi {inside} {side}."
moved_talk: "Pembicaraan tentang “{topic}” {moved} dari {outside} menjadi {inside} cuitan {side}."
stretch_all: "{side}: {inside} cuitan tergolong {label}, dibanding {outside} pada waktu lain."
stretch_most: "Porsi {label} paling tinggi pada {side}: {inside}, dibanding {outside} pada waktu lain."
stretch_topic: "{side}: {inside} cuitan tentang “{topic}” tergolong {label}, dibanding {outside} pada waktu lain."
stretch_talk: "{side}: {inside} cuitan membicarakan “{topic}”, dibanding {outside} pada waktu lain."
peak: "Percakapan memuncak pada {when}, dengan {n} cuitan. Kata yang naik: {words}."
time_none: Tidak ada perbedaan antarperiode yang lebih dari kebetulan.
time_few: Cuitan di periode yang berlainan terlalu sedikit untuk dibandingkan.
time_no_shift: "Tidak ditemukan pergeseran menetap yang melebihi naik-turun dari {period} ke {period}."
time_bursts: "Percakapan datang bergelombang: {share} cuitan jatuh pada {days} dari {span} hari."
time_undated: "Cuitan tanpa tanggal, yang tidak dihitung di sini: {n}."
time: Porsi dan jumlah cuitan dari waktu ke waktu
time_by_peak: Tiap titik adalah porsi satu golongan pada satu puncak bernomor. Cuitan di antara puncak terlalu sedikit untuk ditarik tren.
time_by_period: "Tiap titik adalah porsi satu golongan dalam satu {period}. Titik tidak digambar jika dalam satu {period} ada kurang dari {fewest} cuitan."
time_volume: "Cuitan per {period}"
time_table: "Angka tiap {period}"
time_table_cut: "Di berkas Excel ada {n} periode lagi, masing-masing dengan kurang dari {fewest} cuitan."
peaks_title: Puncak terbesar
risen: "Kata yang naik: {words}"
event_title: Sebelum dan sesudah
before: "Sebelum {when}"
after: "Sejak {when}"
event_none: "Sebelum dan sesudah {when}, tidak ada perbedaan yang lebih dari kebetulan."
event_swing: >-
  Cuitan sebelum dan sesudah {when} berbeda, tetapi tidak melebihi naik-turunnya pada waktu lain, jadi penyebabnya bisa
  saja beberapa hari atau jam yang ramai.
event_few: Cuitan terlalu sedikit untuk membandingkan sebelum dan sesudah.
topics_by_period: Topik menurut periode
topics_by_period_note: >-
  Porsi cuitan tiap periode yang memuat kata kunci tiap topik. Satu cuitan bisa masuk ke beberapa topik, atau tidak sama sekali.

about: Apa yang dibicarakan?
topic_title: Porsi menurut topik
topic_found: Tiap topik adalah sekumpulan kata yang sering dipakai bersama, dan dinamai menurut kata terseringnya.
topic_given: Inilah topik yang diminta.
topic_intro: Cuitan masuk ke suatu topik jika memuat salah satu kata kuncinya, jadi satu cuitan bisa masuk ke beberapa topik.
topic_all: "Pada topik “{side}”, {inside} cuitan tergolong {label}, dibanding {outside} pada cuitan lain."
topic_none: Tidak ada perbedaan antartopik yang lebih dari kebetulan.
topic_few: Cuitan tiap topik terlalu sedikit untuk dibandingkan.
topic_none_found: Cuitan dengan pokok yang sama terlalu sedikit untuk membentuk topik.
topic_rest: Di luar topik ini
topic_missing: "Tidak ada cuitan untuk: {names}."
topic_keywords: Kata kunci tiap topik

who: Siapa yang bicara?
group: Kelompok
group_title: Porsi menurut kelompok
group_all: "Di kelompok “{side}”, {inside} cuitan tergolong {label}, dibanding {outside} di kelompok lain."
group_none: Tidak ada perbedaan antarkelompok yang lebih dari kebetulan.
group_few: Cuitan tiap kelompok terlalu sedikit untuk dibandingkan.
group_rest: Lainnya, atau tanpa kelompok
campaigns: Tanda-tanda kampanye
campaign: "Rentetan {n} cuitan dengan kata-kata yang sama atau mirip ({words}) muncul dalam {minutes} menit pada {when}."
campaign_hint: Ini bisa menjadi tanda kampanye.
campaign_accounts: "Jumlah akun pengirimnya: {n}."
campaigns_none: Selain retweet, tidak ditemukan rentetan cuitan dengan kata-kata yang sama atau mirip.
campaigns_no_clock: Cuitan ini tidak mencantumkan jam, jadi rentetan cuitan yang mirip tidak dapat dicari.
campaigns_note: >-
  Rentetan seperti ini mencakup {share} cuitan. Kampanye tampak seperti ini, tetapi begitu pula orang-orang yang
  mengulang judul berita atau slogan. Ini tidak menunjukkan siapa di baliknya, jadi bacalah cuitannya sebelum menilai.
voices: Akun dan salinan
accounts: "Jumlah akun yang menulis cuitan ini: {n}."
accounts_busiest: "Sebanyak {n} akun teraktif menulis {share} di antaranya, dan yang paling aktif menulis {most} cuitan."
accounts_once: Tidak ada yang menulis lebih dari satu.
accounts_unnamed: "Cuitan tanpa nama akun, yang masing-masing dihitung sebagai satu akun: {n}."
accounts_none: Kolom akun tidak ditemukan, jadi tidak diketahui berapa orang yang menulis cuitan ini.
accounts_most: "Akun teraktif ({n})"
accounts_title: Porsi pada akun teraktif
copies: "{share} cuitan adalah salinan, sehingga ada {distinct} teks yang berbeda."
copies_once: "Jika tiap teks dihitung sekali: {shares}."
copies_none: Tidak ada cuitan yang merupakan salinan cuitan lain.
copies_most: "Teks yang paling banyak disalin ({n})"
weighted_title: Porsi menurut cara menghitung
weighted_tweets: Semua cuitan
weighted_texts: Tiap teks sekali
weighted_accounts: Satu akun satu suara
weighted_likes: Ditimbang dengan jumlah suka
weighted_retweets: Ditimbang dengan jumlah retweet
weighted_texts_total: "{n} teks"
weighted_accounts_total: "{n} suara"
weighted_likes_total: "{n} suka"
weighted_retweets_total: "{n} retweet"
weighted_top: "{share} di antaranya milik satu cuitan teratas"

reader:
  all: Semua
  row: "Baris {n}"
  rough: Warna hanya perkiraan
  shown: "{shown} dari {total}"
  cut_short: "{shown} dari {total}. Selebihnya tidak didaftar di sini."
  labels: Golongannya menurut model.
  term: Cuitan yang memuat kata ini dalam ejaan apa pun. Kata yang diingkari dihitung tersendiri.
  exact: Cuitan yang memuat persis kata ini, baik huruf besar maupun kecil.
  partial: Ini hanya cuitan yang dimuat di halaman ini. Di berkasnya mungkin ada lebih banyak.
  found: "{n}: {split}"
  at_least: "sedikitnya {n}"
  none: "Tidak ada cuitan yang memuat persis “{typed}”."
  none_carried: "Tidak ada cuitan di halaman ini yang memuat persis “{typed}”, tetapi di berkasnya mungkin ada."
  more_words: "Ada {n} kata lain yang lebih jarang dan memuat huruf ini."

why: Mengapa?
why_intro: >-
  Kata yang sering muncul menunjukkan apa yang dibicarakan. Kata yang berpengaruh adalah kata yang membuat model memilih
  suatu golongan, jadi biasanya di situlah letak pendapatnya. Makin besar tulisannya, makin sering atau makin berpengaruh.
why_intro_plain: >-
  Inilah kata yang paling sering dipakai di tiap golongan. Model jenis ini tidak dapat menunjukkan kata mana yang
  menentukan keputusannya.
why_click: Klik kata mana saja untuk membaca cuitannya.
why_sample: "Pengaruh diukur pada {n} cuitan yang berbeda."
why_details: "Angka dan contoh: {label}"
first_of: "{n} teratas"
cloud_values: "Jumlah cuitan untuk kata terbesar: {values}."
caveat_attribution: Pengaruh menunjukkan apa yang menentukan label model, bukan alasan orang menulis.
caveat_frequency: Golongannya menurut model. Untuk ukuran kata, teks dan salinannya dihitung sekali.
class_heading: "Yang membuat cuitan tergolong {label}"
class_heading_plain: "Kata dalam cuitan {label}"
class_empty: Cuitan di golongan ini terlalu sedikit untuk ditampilkan kata-katanya.
attribution: Kata paling berpengaruh
frequency: Kata paling sering
table_note: >-
  Pengaruh adalah rata-rata kuatnya dorongan kata ke suatu golongan: 0 berarti tidak ada, 1 berarti kuat. Urutannya juga
  mengutamakan kata yang dorongannya ajek di banyak cuitan.
scatter: Sering belum tentu berpengaruh
scatter_hint: Tiap titik adalah satu kata. Makin ke kanan makin sering, makin ke atas makin berpengaruh.
scatter_x: Jumlah pemakaian
scatter_y: Pengaruh
examples: Contoh cuitan
tint_toward: mendorong ke golongan ini
tint_against: menjauhkan
close: Tutup
more: Tampilkan cuitan lain

trust: Dapatkah ini dipercaya?
good: Baik
caution: Hati-hati
unknown: Tidak diketahui
scores_title: Seberapa sering model benar?
scores_value: "{share} benar"
scores: "Model diuji pada {n} cuitan berlabel yang tidak dipakai untuk melatihnya."
scores_f1: "“Dikenali” adalah porsi cuitan uji suatu golongan yang berhasil dikenali model. F1 makro: {f1}."
scores_valid: Cuitan itu juga dipakai untuk memilih model, jadi angkanya bisa sedikit terlalu tinggi.
scores_none: Model ini tidak disertai hasil uji, jadi tingkat kekeliruannya tidak diketahui.
here_title: Seberapa sering model benar pada cuitan ini?
here: "Diukur pada {n} cuitan yang diperiksa, dengan kisaran 95% {range}."
here_reason: model sering berbeda dari hasil pemeriksaan
scores_reason: saat diuji, model sering keliru pada setidaknya satu golongan
scores_none_reason: tingkat kekeliruan model tidak diketahui
here_model: "Sebanyak {n} cuitan diperiksa yang pernah dipelajarinya tidak disertakan."
here_refit: "Model pernah mempelajari {n} di antaranya, jadi untuk uji ini model dilatih ulang tanpa tiap seperlimanya."
here_stand-in: >-
  Model mempelajari {n} dari cuitan yang diperiksa, sehingga sisanya terlalu sedikit untuk mengujinya. Kisarannya tetap berlaku.
here_unknown_reason: ketepatan model pada cuitan ini tidak diketahui
language_title: Apakah model mengenal bahasa ini?
language_reason: model dibuat untuk bahasa lain
cut_title: Berapa cuitan yang terlalu panjang bagi model?
cut: "Dari {n} teks, model hanya membaca bagian awalnya."
cut_reason: banyak teks hanya dibaca bagian awalnya
unsure_title: Seberapa sering model ragu?
unsure_value: "{share} cuitan"
unsure: "Pada cuitan ini, pilihan pertamanya pun diberi peluang kurang dari {threshold}."
unsure_reason: model ragu pada banyak cuitan
novelty_title: Miripkah cuitan ini dengan bahan latihnya?
novelty_value: "{share} kata baru"
novelty: "Kata baru adalah kata yang tidak pernah muncul dalam bahan latih. Untuk cuitan sejenis, lazimnya sekitar {usual}."
novelty_far: >-
  Cuitan ini berbeda, jadi model mungkin lebih sering keliru daripada saat diuji.
  Model yang dilatih dengan beberapa ratus cuitan ini akan lebih tepat.
novelty_words: "Kata baru yang sering muncul: {words}."
novelty_reason: cuitan ini berbeda dari bahan latih model, jadi model bisa lebih sering keliru di sini
completeness_title: Lengkapkah penjelasannya?
completeness_value: "{share} lengkap"
completeness: "Penjelasan disebut lengkap jika jumlah pengaruh semua katanya sama dengan keputusan model, dengan selisih paling banyak {tolerance}. Kami memeriksa {n} cuitan acak."
completeness_reason: penjelasannya tidak selalu lengkap
faithfulness_title: Benarkah kata berpengaruh itu menentukan?
faithfulness_value: "{ratio}× kata acak"
faithfulness_points: "{points} poin"
faithfulness: >-
  Kami menghapus seperlima kata dari masing-masing {n} cuitan, lalu mengukur berapa poin persen keyakinan model turun.
faithfulness_axis: Turunnya keyakinan, dalam poin persen
faithfulness_reason: kata berpengaruh tidak jauh lebih menentukan daripada kata acak
removed: {attributed: Kata paling berpengaruh, random: Kata acak, frequent: Kata paling sering}

method: Cara laporan ini dibuat
method_shares: Tiap kisaran adalah selang 95% dari cuitan yang diperiksa, yang dipersempit oleh peluang dari model.
method_counts: Semua cuitan digolongkan, dan porsinya adalah hitungan model.
method_attribution: >-
  Pengaruh diukur dengan integrated gradients, dalam logit, pada {n} teks berbeda yang diambil acak di tiap golongan.
method_exact: "Sebanyak {exact} di antaranya dihitung secara teliti, dan sisanya secara perkiraan."
method_terms: >-
  Ragam ejaan suatu kata digabung, salinan dihitung sekali, kata tugas tidak disertakan, dan pengingkaran seperti
  “tidak bagus” dijaga tetap utuh.
method_skipped: "Baris tanpa teks yang terbaca model, yang tidak disertakan: {n}."
method_differences: >-
  Suatu perbedaan disebut hanya jika kebetulan akan memunculkan temuan semacam itu pada kurang dari 1 di antara 20
  laporan. Salinan, rentetan cuitan yang mirip, dan cuitan dari satu akun masing-masing dihitung sebagai satu suara.
  Pergeseran menetap dan perbedaan antarkelompok juga harus melebihi naik-turun antarhari.
method_masked: >-
  Akun, sebutan akun, tautan, alamat surel, nomor telepon, dan nomor identitas diganti dengan •••. Nama yang ditulis
  sebagai kata biasa tetap tampil, dan cuitan dapat ditemukan di internet dengan mencari teksnya.
method_unmasked: >-
  Akun, sebutan akun, tautan, alamat surel, nomor telepon, dan nomor identitas TIDAK disamarkan dalam laporan ini.
method_carried: Halaman ini memuat cuitan untuk pencarian, beserta nomor barisnya seperti di lembar kerja.
method_zone: "Tanggal mengikuti zona waktu {zone}."
method_rounding: Porsi dibulatkan, jadi jumlahnya belum tentu tepat 100%.
made_with: "Dibuat dengan indotweet {version}."

columns:
  label: Golongan
  tweets: Cuitan
  total: Semua cuitan
  counted: Hitungan model
  checked: Cuitan diperiksa
  share: Porsi
  low: Batas bawah
  high: Batas atas
  time: Awal periode
  topic: Topik
  group: Kelompok
  keywords: Kata kunci
  term: Kata
  frequency: Pemakaian
  mean_attribution: Pengaruh
  rank: Peringkat
  weight: Bobot dalam awan kata
  text: Teks
  copies: Salinan
  recall: Dikenali
  precision: Benar saat dipilih
  f1: F1
  support: Cuitan uji
  check: Pemeriksaan
  value: Hasil
  verdict: Penilaian
  detail: Keterangan
  predicted: "Dinilai {label}"
  finding: Temuan
  when: Waktu
  of_period: Porsi dari cuitan periode itu
  kind: Perbandingan
  side: Cuitan ini
  inside: Hitungan model di sini
  outside: Hitungan model di cuitan lain
  p: p, disesuaikan untuk seluruh laporan
  counting: Cara menghitung
  account: Akun
  burst: Rentetan
  row: Baris
kinds:
  stretch: Satu periode dibanding waktu lain
  shift: Sejak tanggal ini dibanding sebelumnya
  event: Sejak tanggal yang diminta dibanding sebelumnya
  group: Satu kelompok dibanding yang lain
  topic: Satu topik dibanding cuitan lain
talk: (porsi cuitan tentang topik itu)
verdict_real: Bukan kebetulan
verdict_swing: Masih dalam naik-turun antarhari
verdict_none: Mungkin kebetulan
sheets:
  shares: Porsi
  findings: Temuan
  time: Waktu
  topic: Topik
  group: Kelompok
  keywords: Kata kunci topik
  peaks: Puncak
  event: Sebelum dan sesudah
  risen: Kata yang naik
  topics_by_period: Topik menurut periode
  differences: Perbedaan
  weighted: Cara menghitung
  accounts: Akun teraktif
  campaigns: Rentetan teks mirip
  terms: Kata
  repeated: Salinan
  checks: Pemeriksaan
  scores: Uji model
