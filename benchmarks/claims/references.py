"""Which start of the attribution path is the most faithful: the zero vector, [PAD] or [MASK].

    python benchmarks/claims/references.py unseen.csv --run runs/mine

A fifth of each tweet's words is removed, the top-attributed or random ones. The more faithful the attributions, the
further the predicted class's probability falls.
"""

import argparse

import indotweet
from indotweet.explanation.faithfulness import faithfulness

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--run", required=True)
    parser.add_argument("--tweets", type=int, default=80)
    options = parser.parse_args()
    model = indotweet.load(options.run)
    texts = indotweet.read(options.file)["text"].drop_duplicates().sample(options.tweets, random_state=0).tolist()
    for reference in ("zero", "pad", "mask"):
        found = model.explain(texts, reference=reference)
        falls = faithfulness(found, texts, model.predict_proba, model.labels, {}, seed=0)
        complete, steps = sum(each.gap <= 0.05 for each in found), sum(each.steps for each in found) / len(found)
        print(
            f"{reference}: {100 * falls.attributed:.1f} points, against {100 * falls.random:.1f} at random; "
            f"{complete} gaps within 5%, {steps:.0f} steps",
            flush=True,
        )
