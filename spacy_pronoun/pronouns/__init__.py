"""Language pairs, slots, features, networks, scores, findings and repair."""
