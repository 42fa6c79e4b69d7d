number_marks: ".,"
labels: {negative: negatif, neutral: netral, positive: positif}
months: [Januari, Februari, Maret, April, Mei, Juni, Juli, Agustus, September, Oktober, November, Desember]
dates:
  hour: "{day} {month} {year} pukul {hour:02}.00"
  day: "{day} {month} {year}"
  week: "pekan {day} {month} {year}"
  month: "{month} {year}"
  year: "{year}"
  tick_hour: "{hour:02}.00\n{day} {mon}"
  tick_day: "{day} {mon}\n{year}"
  tick_week: "{day} {mon}\n{year}"
  tick_month: "{mon}\n{year}"
  tick_year: "{year}"
periods: {hour: jam, day: hari, week: pekan, month: bulan, year: tahun}

kicker: Analisis percakapan publik
title: Apa kata warganet, dan mengapa
n_tweets: "{n} cuitan"
source: "Sumber: {name}"
summary: Ringkasan
summary_lead: "Sekitar {share} cuitan tergolong {label}."
summary_close: "Tidak ada golongan yang jelas unggul: sekitar {share} cuitan tergolong {label}."
summary_rest: "Sisanya: {others}."
summary_terms: "Kata yang paling membuat cuitan tergolong {label}:"
summary_peak: "Percakapan paling ramai pada {when}, dengan {n} cuitan."
summary_peak_day: "Percakapan paling ramai pada {when}, dengan {n} cuitan."
summary_trusted: Model komputer yang membaca cuitan ini lolos semua pemeriksaan di bawah.
summary_caution: "Baca angka ini dengan hati-hati: {reasons}."
summary_not_a_poll: Ini suara orang yang menulis cuitan, dibaca oleh model komputer. Ini bukan survei pendapat umum.

feel: Bagaimana sikap warganet?
feel_intro: Model komputer membaca setiap cuitan dan memasukkannya ke satu golongan.
feel_corrected: >-
  Model bisa keliru, jadi angka besar di bawah sudah dikoreksi menurut kekeliruannya saat diuji.
  Pita di bawah tiap angka menunjukkan kisaran tempat porsi sebenarnya kemungkinan besar berada.
feel_uncorrected: >-
  Angka di bawah adalah hitungan model apa adanya. Kekeliruannya tidak dapat dikoreksi, jadi porsi sebenarnya bisa
  jauh di luar kisaran yang tertera.
likely: "Kisaran: {range}"
raw_count: "Sebelum koreksi: {share} ({n} cuitan)"
plain_count: "{n} cuitan"
floored: >-
  Cuitan yang dinilai {label} ({counted}) lebih sedikit daripada yang bisa timbul dari kekeliruan model saja, sehingga
  angka terkoreksinya nyaris nol. Bacalah sebagai “sedikit”, bukan “tidak ada”.
copies_title: "{share} cuitan adalah salinan."
copies: "Dari {total} cuitan, ada {distinct} teks yang berbeda. Jika tiap teks dihitung sekali: {shares}."
copies_none: Tidak ada cuitan yang merupakan salinan cuitan lain.
copies_most: Teks yang paling banyak disalin
time: Dari waktu ke waktu
time_intro: >-
  Tiap titik adalah porsi satu golongan dalam satu {period}, dan garis pucat yang melintasinya adalah kisarannya.
  Batang di bawah menunjukkan jumlah cuitan. Titik tidak digambar jika dalam satu {period} ada kurang dari {fewest} cuitan.
time_undated: "Cuitan tanpa tanggal, yang tidak dihitung di sini: {n}."
time_volume: "Cuitan per {period}"
show_table: Lihat angkanya
topic: Menurut topik
topic_intro: Cuitan masuk ke suatu topik jika memuat salah satu kata kuncinya, jadi satu cuitan bisa masuk ke beberapa topik.
topic_rest: Di luar topik ini
topic_missing: "Tidak ada cuitan untuk: {names}."
topic_keywords: Kata kunci tiap topik
group: Menurut kelompok
group_intro: Diurutkan dari kelompok terbesar.
group_rest: Lainnya, atau tanpa kelompok
parts_more: "Ada {n} lagi di berkas Excel."
parts_range: "Kisaran:"
parts_few: terlalu sedikit untuk disimpulkan

why: Mengapa?
why_intro: >-
  Kata yang sering muncul menunjukkan apa yang dibicarakan. Kata yang berpengaruh adalah kata yang membuat model memilih
  suatu golongan, jadi biasanya di situlah letak pendapatnya. Makin besar tulisannya, makin sering atau makin berpengaruh.
why_intro_plain: >-
  Inilah kata yang paling sering dipakai di tiap golongan. Model jenis ini tidak dapat menunjukkan kata mana yang
  menentukan keputusannya.
why_click: Klik kata mana saja untuk membaca cuitannya.
why_sample: "Kata-kata ini berasal dari sampel {n} cuitan yang berbeda."
why_emoji: Nama yang diapit titik dua mewakili emoji.
search: Cari kata
search_hint: Ketik kata atau frasa
search_none: Tidak ada yang cocok. Kata yang jarang dan kata tugas tidak didaftar.
class_heading: "Yang membuat cuitan tergolong {label}"
class_heading_plain: "Kata dalam cuitan {label}"
class_empty: Cuitan di golongan ini terlalu sedikit untuk ditampilkan kata-katanya.
attribution: Kata paling berpengaruh
attribution_hint: "Yang mendorong model memilih {label}"
frequency: Kata paling sering
frequency_hint: "Yang dibicarakan dalam cuitan {label}"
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
tint_rough: Warna hanya perkiraan
row: "Baris {n}"
sample_tweets: Cuitan dalam sampel
close: Tutup
more: Tampilkan cuitan lain

trust: Dapatkah ini dipercaya?
trust_intro: Pemeriksaan atas model dan penjelasannya.
good: Baik
caution: Hati-hati
unknown: Tidak diketahui
scores_title: Seberapa sering model benar?
scores_value: "{share} benar"
scores: "Model diuji pada {n} cuitan berlabel yang tidak dipakai untuk melatihnya."
scores_f1: "“Dikenali” adalah porsi cuitan uji suatu golongan yang berhasil dikenali model. F1 makro: {f1}."
scores_valid: Cuitan itu juga dipakai untuk memilih model, jadi angkanya bisa sedikit terlalu tinggi.
scores_none: Model ini tidak disertai hasil uji, jadi tingkat kekeliruannya tidak diketahui dan porsinya tidak dikoreksi.
scores_uncorrectable: Hasil ujinya terlalu lemah, atau ada golongan yang tidak teruji, jadi porsinya tidak dikoreksi.
scores_reason: saat diuji, model sering keliru pada setidaknya satu golongan
scores_none_reason: tingkat kekeliruan model tidak diketahui
unsure_title: Seberapa sering model ragu?
unsure_value: "{share} cuitan"
unsure: "Pada cuitan ini, pilihan pertamanya pun diberi peluang kurang dari {threshold}."
unsure_reason: model ragu pada banyak cuitan
novelty_title: Miripkah cuitan ini dengan bahan latihnya?
novelty_value: "{share} kata baru"
novelty: "Kata baru adalah kata yang tidak pernah muncul dalam bahan latih. Untuk cuitan sejenis, lazimnya sekitar {usual}."
novelty_far: >-
  Cuitan ini berbeda, jadi model mungkin lebih sering keliru daripada saat diuji, dan porsi sebenarnya bisa di luar
  kisaran yang tertera. Model yang dilatih dengan beberapa ratus cuitan ini akan lebih tepat.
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
method_shares: >-
  Semua cuitan digolongkan. Hitungannya dikoreksi dengan membalik matriks konfusi model pada cuitan uji. Tiap kisaran
  adalah selang 95% yang mencakup ketidakpastian matriks itu maupun hitungannya, dengan bobot lebih kecil bagi salinan.
  Koreksi ini menganggap pola kekeliruan model di sini sama seperti saat diuji.
method_counts: Semua cuitan digolongkan. Tiap kisaran adalah selang 95% yang hanya mencakup faktor kebetulan dalam hitungan.
method_skipped: "Baris tanpa teks, yang tidak disertakan: {n}."
method_attribution: >-
  Pengaruh diukur dengan integrated gradients, dalam logit, pada {n} teks berbeda yang diambil acak di tiap golongan.
method_exact: "Sebanyak {exact} di antaranya dihitung secara teliti, dan sisanya secara perkiraan."
method_terms: >-
  Ragam ejaan suatu kata digabung, salinan dihitung sekali, kata tugas tidak disertakan, dan pengingkaran seperti
  “tidak bagus” dijaga tetap utuh.
method_masked: >-
  Sebutan akun, tautan, alamat surel, dan nomor telepon diganti dengan •••. Nama yang ditulis sebagai kata biasa tetap
  tampil, dan cuitan yang dikutip dapat ditemukan dengan mencari teksnya.
method_unmasked: Sebutan akun, tautan, alamat surel, dan nomor telepon TIDAK disamarkan dalam laporan ini.
method_zone: "Tanggal mengikuti zona waktu {zone}."
method_rounding: Porsi dibulatkan, jadi jumlahnya belum tentu tepat 100%.
made_with: "Dibuat dengan indotweet {version}."

columns:
  label: Golongan
  tweets: Cuitan
  total: Semua cuitan
  counted: Porsi sebelum koreksi
  share: Porsi
  low: Batas bawah
  high: Batas atas
  once: Porsi, tiap teks sekali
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
sheets:
  shares: Porsi
  time: Waktu
  topic: Topik
  group: Kelompok
  terms: Kata
  repeated: Salinan
  checks: Pemeriksaan
  scores: Uji model
