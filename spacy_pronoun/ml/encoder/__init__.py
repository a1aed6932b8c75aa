"""Evidence from a frozen masked language model. Only `network` needs torch."""
