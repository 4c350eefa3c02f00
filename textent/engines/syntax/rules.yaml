constructions:
  apposition: {says: "X, Y, ⇒ X is Y", probability: 0.95}
  title: {says: "a Y X ⇒ X is Y", probability: 0.9}
  copula: {says: "X is Y ⇒ what holds of X holds of Y", probability: 0.9}
  relative clause: {says: "X, which verbs ⇒ X verbs", probability: 0.95}
  reduced clause: {says: "X, verbing ⇒ X verbs", probability: 0.9}
  coordination: {says: "what is said of X and Y is said of each", probability: 0.95}
  control: {says: "a verb without a subject shares that of the verb above it", probability: 0.85}
  possessive: {says: "X's Y ⇔ the Y of X", probability: 0.95}
  compound: {says: "an X Y ⇔ a Y of X", probability: 0.85}
  nominalisation: {says: "X's verbing of Y ⇔ X verbs Y", probability: 0.85}
  symmetry: {says: "the parties to a symmetric relation can change places", probability: 0.9}
  ellipsis: {says: "X verbs, and so does Y ⇒ Y verbs", probability: 0.9}
dropped: {says: "a modifier or a conjunct can be left out", probability: 0.95}
privative: {says: "this modifier denies or doubts what it modifies", probability: 0.8}
privative_perhaps: {says: "this modifier may deny or doubt what it modifies", probability: 0.6}
swapped: {says: "X verbs Y ⇏ Y verbs X", probability: 0.8}
other_holder: {says: "the text gives this description to another", probability: 0.7}
other_role: {says: "the text gives this word another role", probability: 0.85}
# The same, where the hypothesis is a loose paraphrase and the trees are less to be trusted.
other_role_perhaps: {says: "the text seems to give this word another role", probability: 0.6}
other_function_word: {says: "the text has a word of another meaning here", probability: 0.6}
unrealised: {says: "the text names this event, but does not say that it took place", probability: 0.75}

# A former mayor is no mayor.
privatives: >-
  alleged artificial bogus counterfeit ex fake false fictional fictitious former formerly future hypothetical imaginary
  mock onetime phony possible potential presumed prospective purported putative supposed suspected toy would-be

# One word may stand for another only if they share a list.
function_words:
  place: in on at into onto inside within through throughout across over along around among upon by during down up
  goal: to into onto toward towards at for on in
  topic: about on over regarding concerning around
  source: from off out since by
  means: with by through via in on
  company: with alongside among to
  end: until till to
  cause: because since as for from
  concession: although though while whereas
  time: when while as once whenever
  condition: if when whenever once whether
  exception: unless
  fact: that because as when
  man: he him his
  woman: she her
reflexives: himself herself itself themselves myself ourselves yourself

# Whoever does this to a visit has not made it.
withholding: >-
  abandon avert avoid await ban block cancel consider contemplate delay demand deny forbid lack oppose plan postpone
  prevent prohibit promise propose refuse reject request scrap seek threaten urge want
