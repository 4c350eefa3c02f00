_target_: textent.annotation.spacy_parser.SpacyAnnotator
language: ${language}
model: null
