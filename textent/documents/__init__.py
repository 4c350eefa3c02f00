"""From a text as the user gave it to sentences, claims and evidence, with character offsets kept."""
