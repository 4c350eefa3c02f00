# The English words that negate, quantify or otherwise change the direction of inference.
# They are matched against forms and lemmas, and the longest match wins.
cues:
  # These hold a negation or a quantifier, and are neither.
  idiom: >-
    no matter, no wonder, nothing but, none other, no sooner, above all, all but, all over, each other, at least,
    the few, last few, past few, next few, first few, the most, as if, even if, only if, how many, as many,
    no later than, no earlier than, no fewer than, no less than, not less than, not fewer than, all right, if not,
    not until, not least, not a few, at all times
  # These add nothing.
  filler: >-
    not only, not just, not merely, or not, no doubt, without doubt, without a doubt, at all, after all, in fact,
    any longer, any more, as well, of course, in addition, for example, for instance, a total of

  # Negations
  not: >-
    not, n't, n’t, nt, cannot, never, no longer, not ever, by no means, in no way, at no time, at no point,
    nor do, nor will, nor would, nor can, nor could
  "no": no, neither, not one, not a single, none
  nobody: nobody, no one, no - one, noone, nothing, nowhere
  without: without, instead of, rather than
  except: except, except for, apart from, other than
  fail: fail to, neglect to, have yet to
  refuse: refuse to, decline to, forget to

  # Quantifiers
  all: all, every, each
  both: both
  everybody: everybody, everyone, everything
  most: most, the majority of, a majority of
  nearly_all: almost all, nearly all, almost every, nearly every, almost everybody, almost everyone
  many: many, numerous, a lot of, lots of, plenty of, countless
  several: several, various, multiple
  some: some, a few, at least a few, at least some
  somebody: somebody, someone, something
  any: any
  anybody: anyone, anybody, anything, anywhere
  few: few, hardly any, almost no, scarcely any
  at_most: at most, fewer than, less than, no more than, not more than, a maximum of
  exactly: exactly, precisely, only

  # Other words under which inference runs from the general to the particular
  seldom: seldom, rarely, hardly, scarcely, barely
  if: if, whenever, whoever, provided that, in case
  avoid: avoid, lack, absence, prevent, prohibit, forbid, ban, deny, doubt, refrain, outlaw, impossible, unlikely

  # Words that single out one thing, so that neither direction holds
  first: first, last, sole, second, third
