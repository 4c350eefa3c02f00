_target_: spacy
language: ${language}
model: null
