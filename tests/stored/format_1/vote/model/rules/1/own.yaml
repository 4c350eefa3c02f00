rules: [{text: zorb, hypothesis: ball}]
