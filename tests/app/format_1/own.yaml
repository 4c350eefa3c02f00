rules: [{text: ketch, hypothesis: boat}]
