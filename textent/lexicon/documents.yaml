# Words that reading a document needs.

# After these, numbers in square brackets are data or part of the sentence, and no citation mark.
before_bracketed_data: >-
  arg, args, argv, arr, array, data, index, indices, input, interval, items, list, matrix, output, range, return,
  returns, row, sequence, shape, tuple, values, vector, and, are, as, be, between, by, equals, from, in, is, of, or,
  see, to, was, were, with

# The full stop of these never ends a sentence.
titles: >-
  mr, mrs, ms, dr, prof, st, sen, rep, gov, gen, col, lt, sgt, capt, cpl, maj, adm, rev, hon, fr, mt, ft, messrs,
  mme, det, supt, pres, vs, v, cf, e.g, i.e, viz, approx, ca
# The full stop of these ends no sentence before a number.
before_numbers: >-
  no, nos, nr, vol, vols, fig, figs, eq, p, pp, ch, sec, art, op, est, tel, ext, c, b, d, rs, jan, feb, mar, apr,
  jun, jul, aug, sep, sept, oct, nov, dec
# The full stop of these, as of initials, ends a sentence only before one of the openers.
abbreviations: >-
  inc, ltd, co, corp, bros, jr, sr, etc, al, dept, univ, ave, blvd, rd, ph.d, esq, assn, ed, eds, lb, lbs, oz, hr,
  hrs, min, sq, jan, feb, apr, aug, sep, sept, oct, nov, dec, calif, fla
openers: >-
  a, after, also, although, an, and, as, at, before, but, by, during, for, he, her, his, however, i, if, in, it,
  its, many, most, my, on, one, our, she, since, so, some, that, the, their, then, there, these, they, this, those,
  to, we, what, when, while, you

function_words: >-
  a, about, additionally, also, am, an, and, any, are, as, at, be, been, being, both, but, by, can, could, did, do,
  does, for, from, furthermore, had, has, have, having, he, her, hers, herself, him, himself, his, how, however, i,
  in, into, is, it, its, itself, may, me, meanwhile, might, moreover, my, of, on, onto, or, our, s, shall, she,
  should, so, some, such, than, that, the, their, them, themselves, then, there, these, they, this, those, to, upon,
  us, was, we, were, what, when, where, which, while, who, whom, whose, will, with, would, you, your
prepositions: >-
  about, across, after, against, among, around, as, at, before, between, by, during, for, from, in, into, near, of,
  on, over, since, through, throughout, to, under, until, with, within
determiners: a, an, the, this, that, these, those, his, her, its, their, our
copulas: is, was, are, were
auxiliaries: is, was, are, were, has, have, had, does, do, did, can, could, will, would, may, might, must, should
# Verbs whose form does not show that they are.
irregular_verbs: >-
  became, began, bought, broke, brought, built, came, chose, drew, drove, fell, found, gave, got, grew, held, hit,
  kept, knew, led, left, lost, made, met, paid, put, ran, rose, said, sang, sat, saw, sent, set, sold, spent, spoke,
  stood, taught, told, took, went, won, wrote
people: >-
  man, woman, boy, girl, child, son, daughter, father, mother, husband, wife, brother, sister, friend, doctor,
  patient, officer, police, people, staff, someone, king, queen, president, minister, manager, teacher, student,
  suspect, victim
# The words after "it is" where "it" stands for nothing.
after_empty_it: >-
  important, necessary, possible, impossible, likely, unlikely, clear, unclear, worth, true, said, believed,
  thought, known, expected, estimated, reported, recommended, advisable, best, hard, easy, raining, snowing, cold,
  hot

numbers: >-
  zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen,
  sixteen, seventeen, eighteen, nineteen, twenty
ordinals: zeroth, first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth
tens: twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety
months: january, february, march, april, may, june, july, august, september, october, november, december

# Words with which an answer speaks of itself or of its sources.
sources: >-
  passage, passages, text, article, document, documents, context, source, sources, summary, information, excerpt
about_the_answer: >-
  above, according, answer, based, below, brief, briefly, captures, concise, core, covering, covers, described,
  describes, details, discusses, following, given, here, highlights, key, main, mentioned, mentions, offer,
  overview, pieces, points, provide, provided, provides, question, short, solely, summarize, summarise, summarized,
  takeaways, topics
reporting_verbs: states, says, mentions, notes, reports, indicates, explains, shows, suggests
greetings: hello, hi, hey, dear, greetings, thanks
# A hypothesis that opens with a greeting or one of these may be nothing but small talk.
replies: >-
  absolutely, certainly, cheers, good_afternoon, good_day, good_evening, good_morning, good_question,
  great_question, of_course, ok, okay, sure, thank_you, you_are_welcome
courtesies: >-
  absolutely, afternoon, asking, certainly, cheers, course, day, evening, glad, good, great, happy, help, helpful,
  helps, hope, morning, much, nice, ok, okay, please, regards, sorry, sure, thank, very, welcome
# A sentence that opens with one of these offers more help. Here an underscore stands for a space.
offers: let_me_know, please_let_me_know, feel_free_to_ask, feel_free_to_reach, i_hope_this_helps, hope_this_helps

# A new phrase opens at these, as at prepositions and auxiliaries.
connectives: and, but, or, that, which, who
