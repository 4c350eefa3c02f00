# What a word implies about the clause under it: first when the word is affirmed, then when it is negated.
# + the clause is true, - it is false, ? it is left open. The notation is that of Nairn, Condoravdi and
# Karttunen. A word may behave in one way before "that" and in another before "to" or an -ing form.
that:
  "++": >-
    admit, acknowledge, amaze, annoy, appreciate, astonish, aware, bother, care, comprehend, concede, delight,
    disappoint, discover, fact, find out, forget, glad, grasp, happy, ignore, know, learn, lucky, mind, note,
    notice, odd, please, proud, realise, realize, recall, recognise, recognize, regret, relieve, remember,
    remind, resent, reveal, sad, shock, sorry, strange, surprise, surprising, surprised, tragic, unaware,
    understand, unfortunate, upset
  "+-": true, correct, case, happen, turn out
  "+?": >-
    ascertain, certain, clear, conclude, confirm, demonstrate, detect, determine, disclose, ensure, establish,
    evidence, evident, find, hear, mean, observe, obvious, proof, prove, rule, see, show, verify
  "-?": false, untrue, impossible, lie, myth, pretend, disprove, refute, wrong
  "??": >-
    allegation, allege, argue, ask, assume, assumption, belief, believe, bet, chance, claim, concern, consider,
    contend, demand, doubt, doubtful, dream, estimate, expect, fear, feel, guess, hope, hypothesis, idea,
    imagine, likely, possibility, possible, predict, prefer, presume, probable, propose, recommend, request,
    rumor, rumour, seem, appear, speculate, speculation, suggest, suppose, suspect, theory, think, threaten,
    unclear, unlikely, urge, want, wish, wonder, worry
  denied: deny, dispute
  reported: >-
    add, announce, announcement, assert, comment, declare, explain, indicate, inform, insist, maintain, mention,
    quote, reply, report, say, state, statement, stress, tell, testify, warn, write
to:
  "+-": able, bother, care, dare, get, happen, manage, remember, succeed, succeed in, turn out
  "+?": >-
    admit, admit to, begin, cause, coerce, coerce into, come, compel, confess, confess to, continue, convict of,
    drive, end up, enjoy, find, finish, force, go, go on, guilty of, have, hear, help, induce, keep, know, lead,
    leave, make, oblige, persuade, prompt, prove, recall, regret, resume, see, show, spend, start, watch, catch,
    use
  "-+": unable
  "-?": >-
    avert, avoid, ban, bar, block, dissuade, escape, failure, forbid, impossible, inability, keep from, omit,
    preclude, pretend, prevent, prohibit, refusal, stop from, refrain
  "?-": allow, permit
  "??": >-
    accuse, advise, agree, aim, allege, appear, apply, arrange, ask, aspire, attempt, authorise, authorize, beg,
    believe, bid, call, charge, claim, consider, contemplate, decide, demand, due, eager, effort, encourage,
    expect, hope, instruct, intend, intention, invite, like, likely, look, need, offer, order, plan, pledge,
    plot, poised, prefer, prepare, promise, proposal, propose, ready, recommend, request, require, rumor,
    rumour, schedule, seek, seem, set, slate, strive, struggle, suggest, suppose, suspect, think, threat,
    threaten, try, unlikely, urge, vow, want, willing, wish
  denied: deny
  ceased: cease, give up, quit, stop
  reported: report, say
  # These are read as negations.
  negating: decline, fail, forget, neglect, refuse

# Auxiliaries, each with those that it implies.
auxiliaries:
  may: might, could, can
  might: may, could, can
  could: may, might, can
  can: could, may, might
  must: should, ought, may, might, could, can
  should: ought, may, might, could, can
  ought: should, may, might, could, can
  would: will, may, might, could, can
  will: would, shall, may, might, could, can
  shall: will, may, might, could, can
# What may be so may also not be so.
guessing: may, might

adverbs:
  "+": >-
    actually, certainly, clearly, definitely, evidently, indeed, obviously, really, surely, undeniably,
    undoubtedly
  "-": almost, nearly
  "?": >-
    allegedly, apparently, arguably, conceivably, hopefully, ideally, likely, maybe, ostensibly, perhaps,
    possibly, potentially, presumably, probably, purportedly, seemingly, supposedly
  reported: reportedly

# These say no more than whether their clause is true: "it is possible that".
wrapping: able, case, correct, false, happen, manage, possible, succeed, true, untrue

conditions: if, unless, whether, provided, providing, assuming, supposing, suppose, lest

# Sources whose word news takes for fact. So it does for a named organisation.
authorities: >-
  administration, agency, army, authority, bank, bureau, commission, committee, company, coroner, court, datum,
  data, department, embassy, figure, firm, government, group, hospital, investigator, magazine, media, medium,
  military, ministry, newspaper, office, official, organisation, organization, paper, police, poll, prosecutor,
  radio, record, report, research, researcher, source, spokesman, spokesperson, spokeswoman, statement, station,
  statistic, study, survey, television, witness
# Sources that are not trusted.
hearsay: reportedly, rumour, rumor, gossip, hearsay, legend, myth, tale, folklore, speculation, superstition
