alternation: {says: "X verbs Y ⇔ Y is verbed by X", probability: 1}
agent_dropped: {says: "X verbs Y ⇒ Y is verbed", probability: 1}
agent_added: {says: "Y is verbed, and the text does not say by whom", probability: 0.6}
swapped: {says: "X verbs Y ⇏ X is verbed by Y", probability: 0.9}
other_agent: {says: "X verbs Y ⇏ Y is verbed by Z", probability: 0.6}
other_named_agent: {says: "X verbs Y ⇏ Y is verbed by Z, where X and Z are names", probability: 0.8}
other_patient: {says: "X verbs Y ⇏ Z is verbed by X", probability: 0.6}
