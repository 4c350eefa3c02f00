_target_: light
language: ${language}
