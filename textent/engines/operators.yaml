# The English words that negate, quantify or otherwise change the direction of inference.
# They are matched against forms and lemmas, and the longest match wins.
cues:
  idiom: >-
    not only, not just, not merely, not least, or not, no doubt, no matter, no wonder, nothing but, none other,
    without doubt, without a doubt, no sooner, at all, above all, after all, all but, all over, each other,
    at least, the few, last few, past few, next few, first few, the most, as if, even if,
    only if, how many, as many, no later than, no earlier than, no fewer than, no less than, not less than,
    not fewer than, all right, if not, not until, piece of, kind of, sort of, type of, group of, body of,
    the case that, the fact that, in fact, any longer, as well, of course, in addition, for example, for instance

  # Negations
  not: not, n't, n’t, nt, cannot, never, no longer, not ever, by no means, in no way, at no time, at no point
  "no": no, neither, not one, not a single, none
  nobody: nobody, no one, no - one, noone, nothing, nowhere
  without: without, instead of, rather than, free of, free from, devoid of
  except: except, except for, apart from, other than
  fail: fail to, neglect to, unable to, have yet to
  refuse: refuse to, decline to, forget to
  lack: lack

  # Quantifiers
  all: all, every, each
  both: both
  everybody: everybody, everyone, everything
  most: most, almost all, nearly all, almost every, nearly every, almost everybody, almost everyone
  many: many, numerous, a lot of, lots of, plenty of, countless
  several: several, various, multiple
  some: some, a few
  somebody: somebody, someone, something
  any: any, anyone, anybody, anything
  few: few, hardly any, almost no, scarcely any
  at_most: at most, fewer than, less than, no more than, not more than, a maximum of
  exactly: exactly, precisely, only

  # Other words under which inference runs from the general to the particular
  seldom: seldom, rarely, hardly, scarcely, barely
  if: if, whenever, whoever, provided that, in case
  avoid: avoid, prevent, prohibit, forbid, ban, deny, doubt, refrain, outlaw, impossible, unlikely

  # Words that single out one thing, so that neither direction holds
  first: first, last, sole

words:
  # Words that add nothing that the text would have to support.
  empty: >-
    be, do, ever, yet, anymore, any, at, all, there, here, also, even, really, actually, indeed, just, then, now,
    still, already, so, too, either, such, own, single, longer, however, very, certain, thus, therefore, 's,
    one, currently, simply, quite, moreover, furthermore, nevertheless, nonetheless, meanwhile, additionally, hence
  # Verbs that leave the meaning to their object: "reached an agreement".
  light: have, get, make, take, reach, hold, suffer, receive
  # Function words that do say something of their own.
  telling: >-
    above, below, under, beneath, behind, inside, outside, against, before, after, near, beyond, despite, except,
    without, up, down, off, out, because, i, we, you, not, no, nobody, nothing, none, neither, every, each
