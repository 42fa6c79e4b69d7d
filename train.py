"""The same as `indotweet train`, as a script for `python`, `accelerate launch` and `torchrun`."""

import sys

from indotweet.cli import run

if __name__ == "__main__":
    run(["train", *sys.argv[1:]])
