# {word} stands for the operator.
factive: {says: "“{word}” takes its clause for granted", probability: 0.95}
implied: {says: "“{word}” implies that its clause is true", probability: 0.9}
implied_false: {says: "“{word}” implies that its clause is false", probability: 0.9}
denied: {says: "“{word}” disputes its clause", probability: 0.7}
trusted: {says: "what a news source reports with “{word}” is taken as true", probability: 0.8}
hearsay: {says: "“{word}” only reports what someone holds", probability: 0.6}
weakened: {says: "what is so, or must be so, “{word}” be so", probability: 0.9}
ceased: {says: "what one does no longer, after “{word}”, one did before", probability: 0.8}
wrapped: {says: "“{word}” adds nothing to a clause that is true", probability: 0.85}
future: {says: "“{word}” foretells what the hypothesis says has happened", probability: 0.6}
gainsaid: {says: "“{word}” denies the clause under it", probability: 0.9}
attributed: {says: "naming no source in particular, “{word}” adds nothing to a report", probability: 0.7}
unfounded: {says: "the text says what is so, and “{word}” says something else", probability: 0.6}
reversed: {says: "the condition and its consequence have changed places", probability: 0.85}
open:
  verb: {says: "“{word}” leaves open whether its clause is true", probability: 0.8}
  unlisted_verb: {says: "“{word}” is not known to imply its clause", probability: 0.6}
  auxiliary: {says: "“{word}” leaves open whether it is so", probability: 0.75}
  adverb: {says: "“{word}” leaves open whether it is so", probability: 0.8}
  condition: {says: "a clause under “{word}” is only supposed", probability: 0.9}
  consequence: {says: "it holds only under the condition that “{word}” brings in", probability: 0.85}
  disjunction: {says: "“{word}” does not say which side is true", probability: 0.85}
  purpose: {says: "a purpose need not be achieved", probability: 0.6}
  question: {says: "a question asserts nothing", probability: 0.85}
