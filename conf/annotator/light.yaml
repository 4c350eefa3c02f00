_target_: textent.annotation.light.LightAnnotator
language: ${language}
