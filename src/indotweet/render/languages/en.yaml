number_marks: ",."
pictures:
  predicted: Predicted label
  truth: True label
  scores: "Accuracy {accuracy}, macro F1 {f1}"
  loss: Loss
  training: training
  validation: validation
  valid_scores: Validation scores
  accuracy: accuracy
  f1: macro F1
  epoch: Epoch
  kept: epoch kept
  trial: Trial
  valid_f1: Validation macro F1
  finished: finished
  pruned: stopped early
  best: best
  so_far: best so far
