title: "spacy-pronoun"
description: >-
  Trains, scores and packages the pronoun models, and repeats the experiments of both papers.
  With no variables set, `all` runs on the small sample in assets/. Override them after the
  folder: `spacy project run all . --vars.data PATH`. See docs/training.md.

vars:
  data: assets  # laid out as scripts/corpora.py describes
  config: paper  # paper, paper_original, efficiency or accuracy
  pair: en-fr
  lang: fr
  sample: 0  # the most segments to read of each corpus but the talks; 0 reads all
  aligner: "${vars.pair}"
  source_tagger: "null"
  target_tagger: "null"
  gpu: -1
  n_process: 1
  seed: 0
  base: "${vars.pair}"  # for accuracy: a shipped pipeline, or one that efficiency.cfg trained
  overrides: ""  # more options for spacy train, after a space: --vars.overrides " --a.b 1"
  version: 0.1.0
  source_teacher: en_core_web_sm
  teacher: fr_core_news_md
  tagger_words: 1000000  # how many words each teacher tags for new-pair
  model: "${vars.pair}"  # the checker to measure
  debian: assets/downloads/debian  # unpacked packages, as scripts/debian_texts.py describes
  memory: assets/memory.en-fr.tsv
  memory_source: en
  memory_target: fr

directories: [corpus, training, metrics, packages]

# The shared task's sets (TED text, CC BY-NC-ND). Use them with `--vars.data assets/downloads`.
assets:
  - dest: assets/downloads/discomt2015/train/data-with-doc.csv
    url: https://raw.githubusercontent.com/jimmycallin/whatelles/e8d74888655a6183b2e04b93e421c0f4939f5dbe/resources/train/iwslt14/data-with-doc.csv
    description: "DiscoMT 2015 training set (IWSLT14)"
  - dest: assets/downloads/discomt2015/dev/data-with-doc.csv
    url: https://raw.githubusercontent.com/jimmycallin/whatelles/e8d74888655a6183b2e04b93e421c0f4939f5dbe/resources/test/teddev/data-with-doc.csv
    checksum: 9fa26eec57f55c92db7ccd97fbe4f888
    description: "DiscoMT 2015 dev set"
  - dest: assets/downloads/discomt2015/test/data-with-doc.csv
    url: https://raw.githubusercontent.com/jimmycallin/whatelles/e8d74888655a6183b2e04b93e421c0f4939f5dbe/resources/test/discomt-gold/data-with-doc.csv
    checksum: b2b600662eefb4dac7fcf1995316b415
    description: "DiscoMT 2015 test set"

workflows:
  all: [convert, train, evaluate, package]
  new-pair: [train-pair-aligner, train-pair-source-tagger, train-pair-tagger, convert, train, evaluate]
  shipped: [train-annotators, train-german-annotators, resolvers, checkers, convert, train-en-fr, train-en-fr-trf, train-en-de, train-en-de-trf]
  measure-checker: [measuring-sets, score-checker]
  chunk-experiments: [count-chunks, plot-chunks, table-sizes, score-phrases, score-fill]
  translation: [build-memory, evaluate-memory, package-memory]

commands:
  - name: convert
    help: "Tokenise, tag and align the corpora, and extract their slots"
    script:
      - "python scripts/prepare_corpus.py ${vars.data} corpus/${vars.pair} --pair ${vars.pair} --aligner ${vars.aligner} --source-tagger ${vars.source_tagger} --target-tagger ${vars.target_tagger} --sample ${vars.sample} --n-process ${vars.n_process}"
    deps: ["${vars.data}", scripts/corpora.py, scripts/prepare_corpus.py, scripts/augment.py]
    outputs: ["corpus/${vars.pair}"]

  - name: train
    help: "Train a pronoun classifier"
    script:
      - "python -m spacy train configs/${vars.config}.cfg -o training/${vars.pair}-${vars.config} --gpu-id ${vars.gpu} --paths.train corpus/${vars.pair}/train --paths.dev corpus/${vars.pair}/dev --paths.aligner ${vars.aligner} --paths.source_tagger ${vars.source_tagger} --paths.target_tagger ${vars.target_tagger} --paths.base ${vars.base} --vars.pair ${vars.pair} --nlp.lang ${vars.lang} --system.seed ${vars.seed} ${vars.overrides}"
    deps: ["configs/${vars.config}.cfg", "corpus/${vars.pair}", spacy_pronoun/ml]
    outputs: ["training/${vars.pair}-${vars.config}/model-best"]

  - name: evaluate
    help: "Score it on the test set"
    script:
      - "python -m spacy_pronoun evaluate training/${vars.pair}-${vars.config}/model-best corpus/${vars.pair}/test -o metrics/${vars.pair}-${vars.config}.json --gpu-id ${vars.gpu}"
    deps: ["training/${vars.pair}-${vars.config}/model-best", "corpus/${vars.pair}/test"]
    outputs: ["metrics/${vars.pair}-${vars.config}.json"]

  - name: package
    help: "Build it into a wheel"
    script:
      - "python -m spacy package training/${vars.pair}-${vars.config}/model-best packages --name pronoun_${vars.config} --version ${vars.version} --build wheel --force"
    deps: ["training/${vars.pair}-${vars.config}/model-best"]
    outputs: ["packages/${vars.lang}_pronoun_${vars.config}-${vars.version}"]

  - name: paper-experiments
    help: "Redraw the pronoun paper's ablation table and window figures"
    script:
      - "python scripts/paper_experiments.py configs/paper.cfg corpus/en-fr/train/ted corpus/en-fr/dev metrics/paper --gpu-id ${vars.gpu}"
    deps: [configs/paper.cfg, corpus/en-fr, scripts/paper_experiments.py]
    outputs: [metrics/paper/ablation.md, metrics/paper/window-sizes.png, metrics/paper/window-asymmetry.png]

  - name: paper-differences
    help: "Train the pronoun paper's own run, then add our changes one at a time"
    script:
      - "python scripts/paper_differences.py configs/paper_original.cfg configs/paper.cfg corpus/en-fr training/paper-differences metrics/paper/differences.md --gpu-id ${vars.gpu}"
    deps: [configs/paper_original.cfg, configs/paper.cfg, corpus/en-fr, scripts/paper_differences.py]
    outputs: [metrics/paper/differences.md]

  - name: compare-wmt
    help: "Compare the pronouns of WMT24's English-German systems"
    script:
      - "python scripts/compare_wmt.py ${vars.data}/mt-output/wmt24.en-de.jsonl.gz corpus/wmt24 metrics/wmt24.json"
    deps: ["${vars.data}/mt-output/wmt24.en-de.jsonl.gz", spacy_pronoun/bundled/en-de, scripts/compare_wmt.py]
    outputs: [metrics/wmt24.json]

  - name: train-pair-aligner
    help: "Learn an aligner for the pair, into the file that vars.aligner names"
    script:
      - "python scripts/train_for_pair.py ${vars.data} ${vars.pair} train-aligner --sample ${vars.sample} --prune 1 -o ${vars.aligner}"
    deps: ["${vars.data}", scripts/train_for_pair.py]
    outputs: ["${vars.aligner}"]

  - name: train-pair-source-tagger
    help: "Have vars.source_teacher teach a source tagger, into the file that vars.source_tagger names"
    script:
      - "python scripts/train_for_pair.py ${vars.data} ${vars.pair} train-tagger --sample ${vars.sample} --side source --teacher ${vars.source_teacher} --max-words ${vars.tagger_words} -o ${vars.source_tagger}"
    deps: ["${vars.data}", scripts/train_for_pair.py]
    outputs: ["${vars.source_tagger}"]

  - name: train-pair-tagger
    help: "Have vars.teacher teach a target tagger, into the file that vars.target_tagger names"
    script:
      - "python scripts/train_for_pair.py ${vars.data} ${vars.pair} train-tagger --sample ${vars.sample} --side target --teacher ${vars.teacher} --max-words ${vars.tagger_words} -o ${vars.target_tagger}"
    deps: ["${vars.data}", scripts/train_for_pair.py]
    outputs: ["${vars.target_tagger}"]

  - name: train-annotators
    help: "Rebuild the English and French taggers, the aligner and the French word lists"
    script:
      - "python scripts/train_for_pair.py ${vars.data} en-fr train-aligner --reusable --sample 200000 --prune 1 -o spacy_pronoun/bundled/en-fr/word_aligner/model"
      - "python scripts/train_for_pair.py ${vars.data} en-fr train-tagger --reusable --side source --teacher ${vars.source_teacher} -o spacy_pronoun/bundled/en-fr/source_tagger/model"
      - "python scripts/train_for_pair.py ${vars.data} en-fr train-tagger --reusable --sample 200000 --side target --teacher ${vars.teacher} --max-words 2400000 --truecase --read-as tu=je,toi=moi -o spacy_pronoun/bundled/en-fr/target_tagger/model"
      - "python scripts/learn_inflections.py ${vars.data}/parallel/en-fr/europarl.jsonl.gz ${vars.data}/parallel/en-fr/novels.jsonl.gz ${vars.data}/parallel/en-fr/news.jsonl.gz ${vars.data}/parallel/en-fr/stories.jsonl.gz ${vars.data}/parallel/en-fr/python-docs.jsonl.gz ${vars.data}/parallel/en-fr/libreoffice-help.jsonl.gz ${vars.data}/parallel/en-fr/gnome-help.jsonl.gz ${vars.data}/parallel/en-fr/debian-handbook.jsonl.gz ${vars.data}/tatoeba/en-fr.memory.tsv.gz --lexicon ${vars.data}/lexicons/fr.lefff-agreeing.tsv.gz -o spacy_pronoun/bundled/inflections/fr.tsv.gz"
      - "python scripts/build_french_lexicon.py ${vars.data}/lexicons -o spacy_pronoun/bundled/lexicons/fr.tsv.gz"
    deps:
      - "${vars.data}"
      - scripts/train_for_pair.py
      - scripts/learn_inflections.py
      - scripts/build_french_lexicon.py
    outputs:
      - spacy_pronoun/bundled/en-fr/word_aligner/model
      - spacy_pronoun/bundled/en-fr/source_tagger/model
      - spacy_pronoun/bundled/en-fr/target_tagger/model
      - spacy_pronoun/bundled/inflections/fr.tsv.gz
      - spacy_pronoun/bundled/lexicons/fr.tsv.gz

  - name: train-german-annotators
    help: "Rebuild the German tagger, aligner and lexicon"
    script:
      - "python -m spacy_pronoun train-tagger ${vars.data}/tatoeba/en-de.tsv.gz ${vars.data}/parallel/en-de/europarl.jsonl.gz ${vars.data}/parallel/en-de/europarl-2000.jsonl.gz ${vars.data}/parallel/en-de/europarl-speeches.jsonl.gz ${vars.data}/parallel/en-de/libreoffice-help.jsonl.gz ${vars.data}/parallel/en-de/gnome-help.jsonl.gz ${vars.data}/parallel/en-de/debian-handbook.jsonl.gz ${vars.data}/parallel/en-de/dialogue.jsonl.gz ${vars.data}/parallel/en-de/stories.jsonl.gz ${vars.data}/parallel/en-de/flores.jsonl.gz --source-lang en --target-lang de --side target --teacher de_core_news_md --max-words 1300000 --blind er,sie,es,ihn,ihm,ihnen,man -o spacy_pronoun/bundled/en-de/target_tagger/model"
      - "python -m spacy_pronoun train-aligner ${vars.data}/tatoeba/en-de.tsv.gz ${vars.data}/parallel/en-de/europarl.jsonl.gz ${vars.data}/parallel/en-de/europarl-2000.jsonl.gz ${vars.data}/parallel/en-de/europarl-speeches.jsonl.gz ${vars.data}/parallel/en-de/libreoffice-help.jsonl.gz ${vars.data}/parallel/en-de/gnome-help.jsonl.gz ${vars.data}/parallel/en-de/debian-handbook.jsonl.gz ${vars.data}/parallel/en-de/dialogue.jsonl.gz ${vars.data}/parallel/en-de/stories.jsonl.gz ${vars.data}/parallel/en-de/flores.jsonl.gz --source-lang en --target-lang de --prune 0.8 -o spacy_pronoun/bundled/en-de/word_aligner/model"
      - "python scripts/build_german_lexicon.py ${vars.data}/lexicons/de.tsv.gz ${vars.data}/tatoeba/en-de.tsv.gz ${vars.data}/parallel/en-de/europarl.jsonl.gz ${vars.data}/parallel/en-de/europarl-2000.jsonl.gz ${vars.data}/parallel/en-de/europarl-speeches.jsonl.gz ${vars.data}/parallel/en-de/libreoffice-help.jsonl.gz ${vars.data}/parallel/en-de/gnome-help.jsonl.gz ${vars.data}/parallel/en-de/debian-handbook.jsonl.gz ${vars.data}/parallel/en-de/dialogue.jsonl.gz ${vars.data}/parallel/en-de/stories.jsonl.gz ${vars.data}/parallel/en-de/flores.jsonl.gz -o spacy_pronoun/bundled/lexicons/de.tsv.gz"
    deps:
      - "${vars.data}"
      - scripts/build_german_lexicon.py
    outputs:
      - spacy_pronoun/bundled/en-de/target_tagger/model
      - spacy_pronoun/bundled/en-de/word_aligner/model
      - spacy_pronoun/bundled/lexicons/de.tsv.gz

  - name: resolvers
    help: "Rebuild both resolvers from the labelled antecedents"
    script:
      - "python scripts/train_resolver.py ${vars.data} ${vars.debian} training/resolver.pt"
      - "python scripts/export_resolver.py small training/resolver.pt spacy_pronoun/bundled/resolvers/small-1"
      - "python scripts/train_resolver.py ${vars.data} ${vars.debian} training/resolver-large.pt --name FacebookAI/roberta-base --layers 12 --fixed-layers 5 --rank 16 --rate 7e-4 --epochs 1"
      - "python scripts/export_resolver.py large training/resolver-large.pt spacy_pronoun/bundled/resolvers/large-1 --small small-1"
    deps:
      - assets/antecedents
      - scripts/train_resolver.py
      - scripts/export_resolver.py
    outputs:
      - spacy_pronoun/bundled/resolvers

  - name: checkers
    help: "Rebuild the French checker, and from it the German one"
    script:
      - "python scripts/checker_corpus.py ${vars.data} ${vars.debian} en-fr corpus/checker/en-fr"
      - "python -m spacy train configs/checker.cfg -o training/checker-en-fr --paths.train corpus/checker/en-fr/train.spacy --paths.dev corpus/checker/en-fr/dev.spacy"
      - "python scripts/bundle.py training/checker-en-fr/model-last pronoun_checker en-fr"
      - "python scripts/checker_corpus.py ${vars.data} ${vars.debian} en-de corpus/checker/en-de"
      - "python -m spacy train configs/checker.cfg -o training/checker-en-de --paths.train corpus/checker/en-de/train.spacy --paths.dev corpus/checker/en-de/dev.spacy --vars.pair en-de --nlp.lang de --paths.aligner en-de --paths.checker en-fr --training.max_steps 301 --training.eval_frequency 300 --training.optimizer.learn_rate.total_steps 301 --training.optimizer.learn_rate.warmup_steps 5 --training.optimizer.learn_rate.initial_rate 0.003"
      - "python scripts/bundle.py training/checker-en-de/model-last pronoun_checker en-de"
    deps:
      - configs/checker.cfg
      - spacy_pronoun/bundled/resolvers
      - scripts/checker_corpus.py
    outputs:
      - spacy_pronoun/bundled/en-fr/pronoun_checker
      - spacy_pronoun/bundled/en-de/pronoun_checker

  - name: train-en-fr
    help: "Rebuild the shipped en-fr classifier from the reusable corpora"
    script:
      - "python -m spacy train configs/efficiency.cfg -o training/shipped-classifier --gpu-id ${vars.gpu} --paths.train corpus/en-fr/train/reusable --paths.dev corpus/en-fr/dev"
      - "python scripts/bundle.py training/shipped-classifier/model-last pronoun_classifier en-fr"
    deps:
      - configs/efficiency.cfg
      - corpus/en-fr
      - scripts/bundle.py
    outputs:
      - spacy_pronoun/bundled/en-fr/pronoun_classifier

  - name: train-en-de
    help: "Rebuild the shipped en-de classifier from some of the reusable corpora"
    script:
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/europarl.jsonl.gz --pair en-de -o corpus/en-de-shipped/europarl.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/europarl-2000.jsonl.gz --pair en-de -o corpus/en-de-shipped/europarl-2000.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/europarl-speeches.jsonl.gz --pair en-de -o corpus/en-de-shipped/europarl-speeches.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/debian-handbook.jsonl.gz --pair en-de -o corpus/en-de-shipped/debian-handbook.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/stories.jsonl.gz --pair en-de -o corpus/en-de-shipped/stories.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/dialogue.jsonl.gz --pair en-de -o corpus/en-de-shipped/dialogue.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/gnome-help.jsonl.gz --pair en-de -o corpus/en-de-shipped/gnome-help.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/tatoeba/en-de.tsv.gz --pair en-de --lone-sentences -o corpus/en-de-shipped/tatoeba.spacy"
      - "python -m spacy_pronoun convert ${vars.data}/parallel/en-de/flores.jsonl.gz --pair en-de -o corpus/en-de-flores.spacy"
      - "python -m spacy train configs/efficiency.cfg -o training/german-classifier --paths.train corpus/en-de-shipped --paths.dev corpus/en-de-flores.spacy --paths.aligner en-de --vars.pair en-de --nlp.lang de --components.pronoun_classifier.model.min_count 8 --training.dropout 0.25 --training.max_steps 600 --training.eval_frequency 599 --training.optimizer.learn_rate.total_steps 600"
      - "python scripts/bundle.py training/german-classifier/model-last pronoun_classifier en-de"
    deps:
      - configs/efficiency.cfg
      - "${vars.data}"
      - scripts/bundle.py
    outputs:
      - corpus/en-de-shipped
      - spacy_pronoun/bundled/en-de/pronoun_classifier

  - name: train-en-de-trf
    help: "Rebuild the shipped en-de-trf classifier's head from a sample of the same corpora"
    script:
      - "python scripts/sample_documents.py corpus/en-de-shipped/europarl.spacy corpus/en-de-sample/europarl-sample.spacy --words 50000"
      - "python scripts/sample_documents.py corpus/en-de-shipped/europarl-2000.spacy corpus/en-de-sample/europarl-2000-sample.spacy --words 50000"
      - "python scripts/sample_documents.py corpus/en-de-shipped/europarl-speeches.spacy corpus/en-de-sample/europarl-speeches-sample.spacy --words 30000"
      - "python scripts/sample_documents.py corpus/en-de-shipped/dialogue.spacy corpus/en-de-sample/dialogue-sample.spacy --words 15000"
      - "python scripts/sample_documents.py corpus/en-de-shipped/gnome-help.spacy corpus/en-de-sample/gnome-help-sample.spacy --words 10000"
      - "python scripts/sample_documents.py corpus/en-de-shipped/tatoeba.spacy corpus/en-de-sample/tatoeba.spacy --words 45000"
      - "python -m spacy train configs/accuracy.cfg -o training/german-trf-classifier --gpu-id ${vars.gpu} --paths.train corpus/en-de-sample --paths.dev corpus/en-de-flores.spacy --paths.aligner en-de --paths.base en-de --vars.pair en-de --nlp.lang de --components.pronoun_classifier.model.base.min_count 8 --training.max_steps 401 --training.eval_frequency 400 --training.optimizer.learn_rate.total_steps 401"
      - "python scripts/bundle.py training/german-trf-classifier/model-last pronoun_classifier en-de-trf"
    deps: [configs/accuracy.cfg, corpus/en-de-shipped, spacy_pronoun/bundled/en-de, scripts/sample_documents.py, scripts/bundle.py]
    outputs: [spacy_pronoun/bundled/en-de-trf]

  - name: train-en-fr-trf
    help: "Rebuild the shipped en-fr-trf classifier's head from a sample of the reusable corpora"
    script:
      - "python scripts/sample_documents.py corpus/en-fr/train/reusable/europarl.spacy corpus/en-fr-sample/europarl-sample.spacy --words 450000"
      - "python scripts/sample_documents.py corpus/en-fr/train/reusable/tatoeba.spacy corpus/en-fr-sample/tatoeba-sample.spacy --words 40000 --ignore elles --ignore ils"
      - "python scripts/sample_documents.py corpus/en-fr/train/reusable/news.spacy corpus/en-fr-sample/news.spacy --words 1000000"
      - "python scripts/sample_documents.py corpus/en-fr/train/reusable/novels.spacy corpus/en-fr-sample/novels.spacy --words 1000000"
      - "python -m spacy train configs/accuracy.cfg -o training/trf-classifier --gpu-id ${vars.gpu} --paths.train corpus/en-fr-sample --paths.dev corpus/en-fr/dev"
      - "python scripts/bundle.py training/trf-classifier/model-last pronoun_classifier en-fr-trf"
    deps: [configs/accuracy.cfg, corpus/en-fr, spacy_pronoun/bundled/en-fr, scripts/sample_documents.py, scripts/bundle.py]
    outputs: [spacy_pronoun/bundled/en-fr-trf]

  - name: measuring-sets
    help: "Build the checker's measuring sets for the pair, from the Debian packages in vars.debian"
    script:
      - "python scripts/human_sets.py ${vars.debian} corpus/measuring"
      - "python scripts/measuring_sets.py pick ${vars.data} ${vars.debian} corpus/measuring/passages.jsonl"
      - "python scripts/measuring_sets.py translate corpus/measuring/passages.jsonl ${vars.pair} corpus/measuring/translated.${vars.pair}.jsonl"
      - "python scripts/measuring_sets.py join corpus/measuring/translated.${vars.pair}.jsonl assets/measuring/mt.${vars.pair}.tsv ${vars.pair} corpus/measuring"
    deps:
      - assets/measuring
      - scripts/human_sets.py
      - scripts/measuring_sets.py
    outputs:
      - "corpus/measuring/mt.${vars.pair}.report.jsonl"

  - name: score-checker
    help: "Measure the checker of vars.model on the reporting sets"
    script:
      - "python scripts/score_checker.py machine ${vars.model} corpus/measuring/mt.${vars.pair}.report.jsonl"
      - "python scripts/score_checker.py human ${vars.model} corpus/measuring/human/${vars.pair}/report"
      - "python scripts/score_checker.py contrastive ${vars.model} ${vars.data}/contrastive/${vars.pair}.dev.jsonl.gz"
      - "python scripts/score_checker.py one-in-four ${vars.model} ${vars.data}/contrastive/${vars.pair}.dev.jsonl.gz"
      - "python scripts/score_address.py lines ${vars.data}/address"

  - name: count-chunks
    help: "Repeat the paper's experiments in 11 languages, then count in each whole sample"
    script:
      - "python scripts/chunk_experiments.py ${vars.data} metrics/chunks.jsonl corpus/analogy-counts"
    deps:
      - "${vars.data}/europarl-11"
      - "${vars.data}/parallel/en-fr/europarl.jsonl.gz"
      - scripts/chunk_experiments.py
      - scripts/chunk_data.py
      - spacy_pronoun/chunks/markers.py
    outputs: [metrics/chunks.jsonl]

  - name: plot-chunks
    help: "Draw the experiments and write their tables"
    script:
      - "python scripts/chunk_plots.py metrics/chunks.jsonl metrics/plots metrics/chunk-tables.md"
      - "python scripts/chunk_formulae.py ${vars.data} metrics/plots/marker-formulae.png"
    deps: [metrics/chunks.jsonl, scripts/chunk_plots.py, scripts/chunk_formulae.py]
    outputs: [metrics/plots, metrics/chunk-tables.md]

  - name: table-sizes
    help: "Measure how much text a marker table needs"
    script:
      - "python scripts/chunk_sizes.py ${vars.data} metrics/table-sizes.md"
    deps: ["${vars.data}/europarl-11", scripts/chunk_sizes.py, spacy_pronoun/chunks/markers.py]
    outputs: [metrics/table-sizes.md]

  - name: score-phrases
    help: "Score the phrases strategy on CoNLL-2000"
    script:
      - "python scripts/score_phrases.py ${vars.data} metrics/phrases.json"
    deps:
      - "${vars.data}/conll2000"
      - scripts/score_phrases.py
      - spacy_pronoun/chunks/classes.py
      - spacy_pronoun/chunks/roles.py
      - spacy_pronoun/bundled/markers/en.tsv
    outputs: [metrics/phrases.json]

  - name: score-fill
    help: "Hide a tenth of each word list, and measure what `analogy fill` gives back"
    script:
      - "python scripts/score_fill.py ${vars.data} metrics/fill.json"
    deps: ["${vars.data}/europarl-11", "${vars.data}/lexicons", scripts/score_fill.py, spacy_pronoun/analogy]
    outputs: [metrics/fill.json]

  - name: bundle-markers
    help: "Learn the 11 marker tables that ship"
    script:
      - "python scripts/bundle_markers.py ${vars.data} spacy_pronoun/bundled/markers"
    deps:
      - "${vars.data}/europarl-11"
      - "${vars.data}/parallel/en-fr/news.jsonl.gz"
      - "${vars.data}/parallel/en-fr/novels.jsonl.gz"
      - "${vars.data}/tatoeba/en-fr.memory.tsv.gz"
      - "${vars.data}/tatoeba/en-de.tsv.gz"
      - scripts/bundle_markers.py
      - scripts/chunk_data.py
    outputs: [spacy_pronoun/bundled/markers]

  - name: build-memory
    help: Align and index a translation memory
    script:
      - "python -m spacy_pronoun build-memory ${vars.memory} --source-lang ${vars.memory_source} --target-lang ${vars.memory_target} -o training/memory"
    deps: ["${vars.memory}"]
    outputs: [training/memory]

  - name: evaluate-memory
    help: Translate held-out entries, and compare with fuzzy matching
    script:
      - "python -m spacy_pronoun evaluate-memory ${vars.memory} --source-lang ${vars.memory_source} --target-lang ${vars.memory_target} -o metrics/translation.json"
    deps: ["${vars.memory}"]
    outputs: [metrics/translation.json]

  - name: package-memory
    help: Package a pipeline that translates with the memory
    script:
      - "python -m spacy assemble configs/translator.cfg training/translator --nlp.lang ${vars.memory_source} --paths.memory training/memory"
      - "python -m spacy package training/translator packages --name translator --version 0.1.0 --build wheel --force"
    deps: [configs/translator.cfg, training/memory]
    outputs: ["packages/${vars.memory_source}_translator-0.1.0"]
