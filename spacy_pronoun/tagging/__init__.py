"""A compact tagger: an averaged perceptron over a type lexicon, taught by a larger model."""
