"""`explain --fast` against the full `explain`: the work saved, and the share of each class's top terms that it finds.

    python benchmarks/claims/clouds.py RUN tweets.csv --rows 5000

A pass is one token going forward and back through the model. Predicting a token counts as half of one.
"""

import argparse
import time

import indotweet
from indotweet.neural.attribution.gradients import Gradients


def measure(run, texts, fast):
    model, at, passes = indotweet.load(run), Gradients.at, []

    def counted(self, network, sequences, *rest):
        passes.append(sum(map(len, sequences)))
        return at(self, network, sequences, *rest)

    tokens = model.neural.tokens
    passes.append(sum(map(len, tokens.ids(tokens.normalize(texts)))) / 2)
    Gradients.at, start = counted, time.process_time()
    terms = indotweet.explain(model, texts, fast=fast)
    Gradients.at, seconds = at, time.process_time() - start
    print(f"{'fast' if fast else 'full'}: {sum(passes):,.0f} passes, {seconds:.0f} s of CPU", flush=True)
    return terms, sum(passes), seconds


def top(terms, most):
    return set(terms.loc[terms["rank"] <= most, ["label", "term"]].itertuples(index=False))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run")
    parser.add_argument("file")
    parser.add_argument("--rows", type=int, default=5000)
    arguments = parser.parse_args()
    texts = indotweet.read(arguments.file)["text"].drop_duplicates().sample(frac=1, random_state=0)[: arguments.rows]
    (fast, *little), (full, *much) = (measure(arguments.run, texts.tolist(), fast) for fast in (True, False))
    print(f"{much[0] / little[0]:.1f}x in passes, {much[1] / little[1]:.1f}x in CPU time")
    for most in (10, 30, 50):
        print(f"top {most}: {len(top(fast, most) & top(full, most)) / len(top(full, most)):.0%}")


if __name__ == "__main__":
    main()
