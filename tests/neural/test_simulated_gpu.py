"""The CUDA path on a simulator, which runs it on a CPU and counts what a GPU would be asked to do."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch

SIMULATOR = Path(__file__).parents[3] / "shared" / "tools" / "simulated_cuda.py"
SCRIPT = """
import sys
import pandas as pd
from transformers import AutoModelForSequenceClassification, AutoTokenizer, Trainer, TrainingArguments
import indotweet

encoder, source, folder = sys.argv[1:]
tweets = pd.read_csv(source)[:96]
tokenizer = AutoTokenizer.from_pretrained(encoder)
model = AutoModelForSequenceClassification.from_pretrained(encoder, use_kernels=False)
rows = [{**tokenizer(text), "label": 0} for text in tweets.text]
arguments = TrainingArguments(folder, per_device_train_batch_size=32, num_train_epochs=1, bf16=True, save_strategy="no")
Trainer(model, arguments, train_dataset=rows, processing_class=tokenizer).train()
indotweet.train(tweets, model=encoder, epochs=1)
"""

pytestmark = pytest.mark.skipif(
    not SIMULATOR.exists() or sys.platform != "linux" or torch.cuda.is_available(), reason="needs the CUDA simulator"
)


def simulate(*arguments):
    done = subprocess.run([sys.executable, SIMULATOR, *arguments], capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def test_the_gpu_tests_of_devices_pass_on_a_t4():
    tests, chosen = Path(__file__).with_name("test_devices.py"), "not (cuda-bf16 or cpu-fp32)"
    assert "skipped" not in simulate("--card", "t4", "-m", "pytest", "-q", tests, "-m", "gpu", "-k", chosen)


def test_a_step_is_short_and_never_waits(encoder, tweets_file, tmp_path):
    from transformers import AutoTokenizer, BertConfig, BertModel

    deep = tmp_path / "deep"
    BertModel(BertConfig.from_pretrained(encoder, num_hidden_layers=12)).save_pretrained(deep)
    AutoTokenizer.from_pretrained(encoder).save_pretrained(deep)
    (tmp_path / "job.py").write_text(SCRIPT)
    simulate("--card", "h100", "--counts", tmp_path / "counts.json", tmp_path / "job.py", deep, tweets_file, tmp_path)
    # Each run has three steps. Its first also counts the set-up.
    stock, ours = json.loads((tmp_path / "counts.json").read_text())["steps"][1::3]
    assert ours["ops"] <= 0.55 * stock["ops"]
    assert ours["syncs"] == 0 < stock["syncs"]
