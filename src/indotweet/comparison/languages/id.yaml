metrics:
  accuracy: akurasi
  f1_macro: F1 makro
  f1_weighted: F1 berbobot
  precision_macro: presisi makro
  recall_macro: recall makro
  auc: AUC
  kappa: kappa
  mcc: MCC
names:
  finetune: "{encoder} dengan fine-tuning"
  gelu: GELU
  tanh: tanh
  none: tanpa aktivasi
  tfidf: TF-IDF
  bert: "embedding {encoder}"
  bow: bag of words
  word2vec: Word2Vec
  bwf: fitur kata kunci
  hotspot: fitur HotSpot
  lr: regresi logistik
  svc: SVM
  rf: random forest
  lightgbm: LightGBM
  xgboost: XGBoost
  adaboost: AdaBoost
  dt: pohon keputusan
  j48: J48 (C4.5)
  mnb: naive Bayes multinomial
  gnb: naive Bayes Gaussian
  csbs: CSBS
  hybrid: naive Bayes dengan CSBS
  lstm: LSTM
  capsnet: jaringan kapsul
majority: Kelas mayoritas
tuned: hasil tuning
time_units: [jam, mnt, dtk]

design_folds: "{rows} baris, {folds} fold terstratifikasi"
design_folds_repeated: "{rows} baris, {folds} fold terstratifikasi, diulang {repeats} kali"
design_split: "{rows} baris, satu pembagian {parts} terstratifikasi"
design_split_repeated: "{rows} baris, {repeats} pembagian {parts} terstratifikasi"
test_mcnemar: uji McNemar atas akurasi, dengan penyesuaian Holm
test_corrected: uji t resampel terkoreksi, dengan penyesuaian Holm
test_paired: uji t berpasangan, tanpa koreksi
level: "({test}, pada taraf {alpha})"
highest: "{model} meraih {metric} tertinggi, yaitu {score}."
all_differ: "Model ini berbeda secara signifikan dari semua model lain {level}."
and: "{first} dan {last}"
tied: "Pada data ini, {models} tidak berbeda secara signifikan darinya {level}."
one_differs: "Hanya {model} yang berbeda secara signifikan."
some_differ: "Sebanyak {n} model lainnya berbeda secara signifikan."
no_better: Jadi, belum terbukti bahwa model terbaik lebih unggul daripada selalu memilih label terbanyak.

note_copies: >-
  {rows} baris merupakan salinan satu sama lain. Setiap kelompoknya ({groups} kelompok) tetap dalam satu fold.
note_groups: >-
  {rows} baris merupakan salinan atau bernilai --group sama. Setiap kelompoknya ({groups} kelompok) tetap dalam satu
  fold.
note_text_alone: "Model berikut hanya membaca teks, tanpa kolom numerik: {models}."
note_rare: >-
  Label paling langka hanya memiliki {rows} baris, sehingga skornya di setiap fold bertumpu pada sedikit data.
note_cut: >-
  Sekitar {share} teks lebih panjang dari {tokens} token, dan encoder hanya membaca sebanyak itu. Naikkan --max-length
  agar lebih banyak terbaca.
note_tuned: >-
  Hiperparameter hasil tuning dipilih berdasarkan {rows} baris dari data ini, termasuk salinannya. Baris tersebut
  menjadi data latih semua model dan tidak pernah menjadi data uji.
note_weights_all: "Bobot kelas, sama untuk semua model: {how}."
note_weights_most: "Bobot kelas, kecuali yang disebut di bawah: {how}."
note_weights_of: "Bobot kelas untuk {models}: {how}."
weightings:
  balanced: balanced, yaitu setiap kelas berbobot sama
  none: none, yaitu setiap baris berbobot sama
  auto: auto, yaitu bawaan perintah train
  other: bobot tersendiri, sesuai tabel hiperparameter

title: Perbandingan model
encoder: "Encoder yang dipakai adalah {name}."
ranking: Peringkat
model: Model
best: "{Metric} terbaik"
covered: Baris tercakup
time: Waktu
p_best: p vs terbaik
caption_spread: Skor adalah rata-rata ± simpangan baku, dan fold terbaik.
caption_bold: "Model bercetak tebal tidak berbeda secara signifikan dari yang terbaik {level}."
majority_note: Model kelas mayoritas selalu memilih label terbanyak pada data latihnya.
time_note: Waktu adalah jumlah dari semua fold.
time_without: "Waktu adalah jumlah dari semua fold, di luar pekerjaan yang dilakukan sekali saja: {shared}."
scores_picture: Diagram batang skor pada tabel di atas
majority_line: "kelas mayoritas, {metric}"
axis_score: Skor
axis_mean: Rata-rata semua fold, dengan satu simpangan baku
axis_rows: Jumlah data latih

differences: Perbedaan mana yang signifikan?
differences_note: >-
  Sel berwarna menandai dua model yang berbeda secara signifikan. Sel tanpa warna tidak berarti keduanya setara, tetapi
  data sebanyak ini belum cukup untuk membedakannya.
differences_one_split: >-
  Dengan satu pembagian data, uji ini menilai model yang sudah terlatih pada data baru, bukan hasilnya jika dilatih
  ulang.
p_title: "Nilai p: {test}"
p_title_for: "Nilai p untuk {metric}: {test}"
pvalues_picture: Nilai p tersesuaikan untuk setiap pasangan model
paired: Uji t berpasangan biasa, seperti yang dilaporkan banyak makalah
paired_note: >-
  Sebagian besar data latih sama di semua fold, sehingga uji ini menemukan perbedaan yang sebenarnya tidak ada. Jangan
  menarik kesimpulan darinya.
paired_picture: Nilai p tanpa koreksi untuk setiap pasangan model

curve: Apakah tambahan data berlabel akan membantu?
curve_note: >-
  Setiap model juga dilatih dengan sebagian data latih, lalu diuji pada data uji yang sama. Garis yang masih naik
  berarti tambahan data akan membantu.
curve_picture: Skor menurut jumlah data latih
per_class: F1 setiap label
n_rows: "{n} baris"
confusion: Matriks konfusi
confusion_note: >-
  Baris adalah label sebenarnya dan kolom adalah label prediksi, dijumlahkan atas semua data uji. Kepekatan warna
  menunjukkan proporsinya dalam baris itu.
confusion_some: >-
  Karena labelnya banyak, halaman ini memuat {shown} dari {n} model, mulai dari yang terbaik. Selengkapnya ada di
  confusion.csv.
learning: Kurva pembelajaran
learning_note: >-
  Setiap titik adalah rata-rata semua fold, sampai epoch terakhir yang dicapai semuanya. Data validasi diambil dari data
  latih setiap fold.
hyperparameters: Hiperparameter
hyperparameters_note: Nilai yang dipakai. Hiperparameter lain pada pengklasifikasi mengikuti nilai bawaan pustakanya.
parts: {settings: "", features: "Fitur: ", classifier: "Pengklasifikasi: "}

disputed: Label yang perlu diperiksa ulang
disputed_note: >-
  Tanpa pernah melihatnya, {judges} dengan yakin memberi label lain pada {n} baris. Sebagian mungkin salah label,
  sebagian lagi memang sulit.
disputed_some: "Daftar ini memuat {shown} dari {n} baris itu: yang paling meyakinkan, tanpa salinan."
disputed_all: Selengkapnya ada di disputed.csv.
disputed_columns: [Baris lembar kerja, Label, Usulan, Keyakinan, Teks]
disputed_none: Tidak ada label yang dengan yakin dibantah oleh model-model terbaik.
