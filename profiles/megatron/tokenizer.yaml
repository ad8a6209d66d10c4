# Shared by training and data preparation, which must agree.
title: Megatron
parameters:
  tokenizer:
    default: none
    type: text
    help: >-
      The path on the cluster of Llama's tokenizer.model, or of a folder with gpt2-vocab.json and
      gpt2-merges.txt. Synthetic data needs none.
args:
  --tokenizer-type:
    expr: >-
      if tokenizer == 'none' then 'NullTokenizer'
      else if matches(tokenizer, '*.model') then 'Llama2Tokenizer' else 'GPT2BPETokenizer'
  --tokenizer-model: {expr: tokenizer, when: "matches(tokenizer, '*.model')"}
cases:
  - when: tokenizer != 'none' and not matches(tokenizer, '*.model')
    args:
      --vocab-file: {expr: tokenizer ~ '/gpt2-vocab.json'}
      --merge-file: {expr: tokenizer ~ '/gpt2-merges.txt'}
checks:
  - id: tokenizer-incomplete
    when: one_of(arg('--tokenizer-type'), 'Llama2Tokenizer SentencePieceTokenizer GPTSentencePieceTokenizer HuggingFaceTokenizer TikTokenizer')
    assert: has_arg('--tokenizer-model')
    severity: error
    message: "{arg('--tokenizer-type')} needs --tokenizer-model."
    fix: Add it, or use --set tokenizer=/path/to/tokenizer.model.
  - id: tokenizer-incomplete
    when: arg('--tokenizer-type') == 'GPT2BPETokenizer'
    assert: has_arg('--vocab-file') and has_arg('--merge-file')
    severity: warning
    message: Without --vocab-file and --merge-file, GPT2BPETokenizer stops or tries a download, by version.
    fix: Use --set tokenizer=FOLDER, a folder with gpt2-vocab.json and gpt2-merges.txt.
  - id: tokenizer-incomplete
    when: arg('--tokenizer-type') == 'NullTokenizer'
    assert: has_arg('--vocab-size')
    severity: error
    message: NullTokenizer has no file to count the tokens in, so it needs --vocab-size.
    fix: Add --vocab-size, or name a real tokenizer with --set tokenizer=PATH.
  - id: path-not-expanded
    assert: not matches(default(arg('--tokenizer-model'), arg('--vocab-file')), '[~$]*')
    severity: error
    message: The tokenizer's path reaches Megatron as typed, with no ~ or variable expanded.
    fix: Give the full path on the cluster.
