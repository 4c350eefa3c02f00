rules:
  - {text: mech, hypothesis: derailleur, both_ways: true}
  - {text: fixie, hypothesis: bicycle}
  - {text: tubeless, hypothesis: tubed, sign: -, both_ways: true}
