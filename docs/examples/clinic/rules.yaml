rules:
  - {text: MI, hypothesis: heart attack, both_ways: true}
  - {text: apixaban, hypothesis: anticoagulant}
  - {text: afebrile, hypothesis: pyrexial, sign: -, both_ways: true}
  - {text: tumour, hypothesis: lesion}
  - {text: warfarin, hypothesis: anticoagulant}
  - {text: resectable, hypothesis: inoperable, sign: -, both_ways: true}
  - pattern: X discharges Y => Y leaves X
