number_marks: ".,"
pictures:
  predicted: Label prediksi
  truth: Label sebenarnya
  scores: "Akurasi {accuracy}; F1 makro {f1}"
  loss: Loss
  training: data latih
  validation: data validasi
  valid_scores: Skor validasi
  accuracy: akurasi
  f1: F1 makro
  epoch: Epoch
  kept: epoch terpilih
  trial: Percobaan
  valid_f1: F1 makro validasi
  finished: selesai
  pruned: dihentikan dini
  best: terbaik
  so_far: terbaik sejauh ini
