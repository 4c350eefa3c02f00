rules:
  - {text: MI, hypothesis: heart attack, both_ways: true}
  - {text: apixaban, hypothesis: anticoagulant}
  - {text: afebrile, hypothesis: pyrexial, sign: -, both_ways: true}
  - {text: tumour, hypothesis: lesion, both_ways: true}
  - {text: warfarin, hypothesis: anticoagulant}
