from indotweet.cli import run

run()
