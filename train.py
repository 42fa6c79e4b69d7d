"""The same as `indotweet train`, as a script for `python`, `accelerate launch` and `torchrun`."""

import sys

from indotweet.cli import main

if __name__ == "__main__":
    sys.exit(main(["train", *sys.argv[1:]]))
