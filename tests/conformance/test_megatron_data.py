"""The data job really runs through traindeck, and Megatron reads back the tokens of the text."""

import json
import random
import subprocess

import pytest
from support import frameworks
from test_megatron_arguments import FOR_CHECKOUTS

DOCUMENTS = 200
MAKE_TOKENIZER = """
import sentencepiece
sentencepiece.SentencePieceTrainer.train(input="text", model_prefix="tokenizer", vocab_size=34)
"""
READ_BACK = """
import json, sentencepiece, sys
from megatron.core.datasets.indexed_dataset import IndexedDataset
tokenizer = sentencepiece.SentencePieceProcessor(sys.argv[2])
data = IndexedDataset(sys.argv[1])
documents = [data[index].tolist() for index in range(len(data))]
assert all(tokens[-1] == tokenizer.eos_id() for tokens in documents)
print(json.dumps([tokenizer.decode(tokens) for tokens in documents]))
"""


def test_a_corpus_is_prepared_as_a_slurm_job(user, bed, tmp_path):
    source = frameworks.checkout("MEGATRON_CHECKOUT")
    if not source:
        pytest.skip("PyPI's megatron-core has no tools/. Set MEGATRON_CHECKOUT to a source tree.")
    environment = frameworks.environment("megatron-checkout", *FOR_CHECKOUTS)

    def python(code, *arguments, cwd):
        command = [environment / "bin/python", "-c", code, *arguments]
        result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr[-3000:]
        return result.stdout

    draw = random.Random(0)
    words = ["every", "node", "waits", "for", "its", "quick", "job", "by", "the", "gpu", "maze"]
    texts = [" ".join(draw.choices(words, k=draw.randint(5, 30))) for _ in range(DOCUMENTS)]
    corpus, tokenizer = tmp_path / "corpus.jsonl", tmp_path / "tokenizer.model"
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    (tmp_path / "text").write_text("\n".join(texts))
    python(MAKE_TOKENIZER, cwd=tmp_path)

    setup = frameworks.setup_lines(environment)
    user.add_cluster(bed, setup=setup, checkouts={"megatron": str(source)})
    choices = ["--cluster", "lab", "--set", f"tokenizer={tokenizer}"]
    job = user.submit("megatron-data", *choices, "--set", f"data={corpus}", "--set", "workers=1")
    user.wait_for_job(job, "completed", patience=600)
    prefix = bed.job_directory(job) / "data/corpus_text_document"
    assert json.loads(python(READ_BACK, prefix, tokenizer, cwd=source).splitlines()[-1]) == texts
