kind: argument
framework: megatron-tools
source: Megatron-LM, tools/preprocess_data.py
rows:
  --append-eod:
    help: >-
      Ends each document with the tokenizer's end token. Training joins documents into sequences,
      so without it the model cannot tell where one stops and the next begins.
    type: switch
  --input:
    help: >-
      Names the text to prepare: a file with one JSON object on each line. A line that is not JSON,
      or lacks the key that holds the text, stops the work.
    type: text
  --json-keys:
    help: >-
      Lists the keys whose text is tokenized (default text). Each key gets its own pair of output
      files, with the key in their names.
    type: text
    words: true
  --log-interval:
    help: Sets how many documents pass between progress lines (default 1000). It does not change the output.
    type: int
    min: 1
  --merge-file:
    help: Points at GPT-2's list of byte-pair merges. Training must be given the same file.
    type: text
  --output-prefix:
    help: >-
      Starts the names of the output, which end in _text_document.bin and .idx. Its folder must
      exist, and files of the same name are overwritten.
    type: text
  --partitions:
    help: >-
      Cuts the input into this many files, prepares them side by side and joins the results. It
      helps when one reader cannot feed all workers, and writes the pieces beside the input.
    type: int
    min: 1
  --split-sentences:
    help: >-
      Stores each sentence on its own, as BERT needs and GPT does not. It needs NLTK, and the
      output's name then ends in _sentence.
    type: switch
  --tokenizer-model:
    help: Points at the tokenizer's model, such as Llama's tokenizer.model. Training must be given the same file.
    type: text
  --tokenizer-type:
    help: >-
      Chooses the tokenizer. The output does not record it, so training with another one gives no
      error of its own, only tokens that mean something else.
    type: text
  --vocab-file:
    help: Points at the file that maps GPT-2's tokens to numbers. Training must be given the same file.
    type: text
  --vocab-size:
    help: Gives the number of distinct tokens for NullTokenizer, whose input is already numbers between spaces.
    type: int
    min: 1
  --workers:
    help: >-
      Sets how many processes tokenize. One for each CPU is fastest, until reading the input is the
      limit. It must be a multiple of --partitions.
    type: int
    min: 1
