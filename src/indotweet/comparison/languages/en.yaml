metrics:
  accuracy: accuracy
  f1_macro: macro F1
  f1_weighted: weighted F1
  precision_macro: macro precision
  recall_macro: macro recall
  auc: AUC
  kappa: kappa
  mcc: MCC
names:
  finetune: "fine-tuned {encoder}"
  gelu: GELU
  tanh: tanh
  none: no activation
  tfidf: TF-IDF
  bert: "{encoder} embeddings"
  bow: bag of words
  word2vec: Word2Vec
  bwf: keyword features
  hotspot: HotSpot features
  lr: logistic regression
  svc: SVM
  rf: random forest
  lightgbm: LightGBM
  xgboost: XGBoost
  adaboost: AdaBoost
  dt: decision tree
  j48: J48 (C4.5)
  mnb: multinomial naive Bayes
  gnb: Gaussian naive Bayes
  csbs: CSBS
  hybrid: naive Bayes with CSBS
  lstm: LSTM
  capsnet: capsule network
majority: Majority class
tuned: tuned
time_units: [h, min, s]

design_folds: "{rows} rows, {folds} stratified folds"
design_folds_repeated: "{rows} rows, {folds} stratified folds, drawn {repeats} times"
design_split: "{rows} rows, one stratified {parts} split"
design_split_repeated: "{rows} rows, {repeats} stratified {parts} splits"
test_mcnemar: McNemar's test of accuracy, with Holm's adjustment
test_corrected: corrected resampled t-test, with Holm's adjustment
test_paired: paired t-test, uncorrected
level: "({test}, at the {alpha} level)"
highest: "{model} has the highest {metric}, {score}."
all_differ: "It differs from every other model by more than chance {level}."
and: "{first} and {last}"
tied: "On this data, {models} cannot be told apart from it {level}."
one_differs: "Only {model} differs from it by more than chance."
some_differ: "The other {n} differ from it by more than chance."
no_better: So nothing shows that the best model beats always choosing the commonest label.

note_copies: "{rows} rows are copies of one another. Each of their {groups} groups stays in one fold."
note_groups: "{rows} rows are copies or share a --group value. Each of their {groups} groups stays in one fold."
note_text_alone: "These models read the text alone, without the numeric columns: {models}."
note_rare: "The rarest label has {rows} rows, so its score in each fold rests on very few."
note_cut: >-
  About {share} of the texts are longer than {tokens} tokens, and the encoder reads only that many. Raise --max-length
  to give it more.
note_tuned: >-
  The tuned settings were chosen on {rows} of these rows, copies included. Every model is trained on those, and none is
  tested on them.
note_weights_all: "Class weights, the same for every model: {how}."
note_weights_most: "Class weights, unless stated below: {how}."
note_weights_of: "Class weights of {models}: {how}."
weightings:
  balanced: balanced, so each class counts equally
  none: none, so each row counts equally
  auto: auto, the default of train
  other: their own, which the hyperparameters give

title: Model comparison
encoder: "The encoder is {name}."
ranking: Ranking
model: Model
best: "Best {metric}"
covered: Rows covered
time: Time
p_best: p vs best
caption_spread: Scores are the mean ± standard deviation, and the best fold.
caption_bold: "Bold models cannot be told apart from the best {level}."
majority_note: The majority model always chooses the commonest label of its training rows.
time_note: Time is the sum over folds.
time_without: "Time is the sum over folds, without the work done once for all of them: {shared}."
scores_picture: A bar chart of the scores in the table above
majority_line: "majority class, {metric}"
axis_score: Score
axis_mean: Mean over folds, with one standard deviation
axis_rows: Training rows

differences: Which differences are real?
differences_note: >-
  A shaded cell marks two models that differ by more than chance. An unshaded one does not show that they are equal,
  only that this much data cannot separate them.
differences_one_split: With one split, the test says how these fitted models do on new rows, not how a refit would go.
p_title: "p-values: {test}"
p_title_for: "p-values for {metric}: {test}"
pvalues_picture: The adjusted p-value of each pair of models
paired: The plain paired t-test, as many papers report it
paired_note: >-
  Folds share most of their training rows, so this test finds differences that are not there. Do not draw conclusions
  from it.
paired_picture: The uncorrected p-value of each pair of models

curve: Would more labelled rows help?
curve_note: >-
  Each model was also trained on parts of the training rows, and tested on the same rows as before. A line that is still
  rising would gain from more.
curve_picture: Score against the number of training rows
per_class: F1 for each label
n_rows: "{n} rows"
confusion: Confusion matrices
confusion_note: >-
  A row is the true label and a column the predicted one, summed over all test rows. The shade is the share of the row.
confusion_some: >-
  With so many labels, the page shows {shown} of the {n} models, from the best down. All are in confusion.csv.
learning: Learning curves
learning_note: >-
  Each point is the mean over folds, up to the last epoch that all of them reached. The validation rows are part of each
  fold's training rows.
hyperparameters: Hyperparameters
hyperparameters_note: The values used. A classifier's other hyperparameters have its library's defaults.
parts: {settings: "", features: "Features: ", classifier: "Classifier: "}

disputed: Labels to recheck
disputed_note: >-
  Without having seen them, {judges} confidently gave another label to {n} of the rows. Some will be wrongly labelled
  and some merely hard.
disputed_some: "This list shows {shown} of the {n}: the most confident, without copies."
disputed_all: All are in disputed.csv.
disputed_columns: [Spreadsheet row, Label, Suggested, Confidence, Text]
disputed_none: The best models do not confidently dispute any row's label.
