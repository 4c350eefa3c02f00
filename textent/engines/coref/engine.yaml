pronoun: {says: "a pronoun stands for the most salient noun that agrees with it", probability: 0.85}
description: {says: "a description stands for the most salient name of its kind", probability: 0.8}
ambiguous: {says: "this is one of the nouns that the word may stand for", probability: 0.6}
another: {says: "the word stands for someone or something else", probability: 0.6}
ellipsis: {says: "a bare auxiliary stands for the verb phrase before it", probability: 0.9}
