# Classes of English verbs and other predicates.

# Whoever does it to another has it done to them.
symmetric: >-
  adjoin, agree, ally, battle, border, chat, collaborate, collide, combine, compete, connect, cooperate, dance,
  date, debate, differ, disagree, divorce, encounter, equal, fight, kiss, link, marry, match, meet, merge, negotiate,
  overlap, partner, resemble, speak, talk, trade, wed, brother, classmate, colleague, cousin, enemy, friend,
  neighbor, neighbour, opponent, relative, rival, sibling, sister, spouse, teammate, twin, adjacent, close,
  different, engaged, equivalent, identical, married, near, next, parallel, related, similar
# Two things cannot each do this to the other.
asymmetric: >-
  acquire, beat, buy, contain, defeat, employ, exceed, follow, hire, include, outnumber, overtake, own, precede,
  replace, succeed, cause, eat, overthrow, annex, invade, sue, arrest, convict
# One thing undergoes this once: by one hand, at one time and in one place.
unrepeated: >-
  abolish, acquire, adopt, appoint, arrive, assassinate, base, bear, begin, build, bury, close, collapse, complete,
  compose, construct, convict, create, crash, design, destroy, develop, die, direct, discover, elect, end, erupt,
  establish, explode, finish, form, found, graduate, happen, headquarter, hold, introduce, invent, kill, land,
  launch, locate, marry, murder, occur, open, paint, plant, publish, ratify, release, reopen, repair, resign,
  retire, sign, sink, situate, start, steal, win, write, live, leave, depart, expire
# Of those, these can happen again at another time or place: a cup is won every year.
recurring: appoint, elect, erupt, win
# Of those, these have no object, and it is their subject that undergoes them. So it is with the ergative ones.
intransitive: >-
  arrive, collapse, depart, die, expire, finish, form, graduate, happen, launch, leave, live, marry, occur,
  resign, retire
# If she opened the door, the door opened.
ergative: >-
  begin, bend, boil, break, broaden, burn, burst, change, close, collapse, continue, cool, crack, crash, decrease,
  develop, double, drop, drown, dry, end, expand, explode, fill, flood, freeze, grow, halt, halve, heal, improve,
  increase, land, melt, merge, move, open, reopen, resume, roll, shatter, shrink, shut, sink, slow, split, spread,
  start, stop, strengthen, tear, triple, turn, weaken, widen
# Whoever eats rice eats, but whoever runs a firm need not run. So it is with these, the ergative and the vague ones.
needs_object: >-
  accept, admit, bear, call, count, cross, draw, face, fail, fire, fly, follow, hang, head, leave, lie, lose, march,
  mean, miss, rest, return, rise, sail, serve, settle, show, sit, stand, strike, succeed, suffer, survive, walk,
  wear, withdraw, dress, feed, hurt, kill, reach, report, sell
# Like "be", these only say where or when: "is located in", "happened on".
locating: locate, situate, base, happen, occur
# Whoever does this in a place is in that place.
placing: >-
  climb, dance, eat, fly, hike, jog, jump, kneel, lie, live, perform, play, pose, relax, rest, run, sing, sit, skate,
  ski, sleep, stand, stay, swim, wait, walk
# Each of these is commonly followed, or preceded, by its opposite.
successive: >-
  arrive, begin, board, buy, close, come, depart, end, enter, exit, finish, fire, go, hire, join, land, leave,
  load, lock, open, pack, purchase, sell, shut, start, stop, unload, unlock, unpack
# After these, whoever had the object has it no more.
parting: >-
  abandon, burn, demolish, destroy, discard, donate, forfeit, give, lose, quit, relinquish, return, scrap, sell,
  spend, steal, surrender, trade, wreck
# Nouns for events, which WordNet does not derive from their verbs.
nominal: sale/sell, death/die, birth/bear, loss/lose, victory/win, theft/steal, choice/choose, gift/give, flight/fly
# These give their object, or else their subject, a description: "elected her mayor", "served as mayor".
describing: >-
  act, appoint, become, choose, crown, elect, install, make, name, re-elect, reelect, remain, serve, swear, work, know
# Their object need not exist, or take place.
intensional: >-
  abandon, anticipate, avert, avoid, await, ban, block, cancel, consider, contemplate, delay, demand, deny,
  discuss, dream, expect, fear, forbid, forecast, hope, imagine, lack, look, need, oppose, order, plan, postpone,
  predict, prepare, prevent, prohibit, promise, propose, recommend, refuse, reject, request, require, risk, rule,
  scrap, search, seek, suggest, threaten, urge, wait, want, call, ask, face, schedule, suspect, accuse, allege
# An indefinite object of one of these leaves room for others: whoever owns a red car may own a green one.
inclusive: >-
  have, own, buy, sell, like, love, know, meet, visit, need, include, contain, produce, export, import, see, make,
  offer, want, find, get, receive, employ
# Whoever saw her leave saw her.
perceiving: catch, film, find, hear, help, observe, photograph, see, spot, watch
# These mean too many things for WordNet to say that another verb is a kind of one.
vague: >-
  act, be, bring, change, come, do, get, give, go, have, hold, keep, let, make, pass, put, run, set, take,
  turn, work, leave, carry, play, cause, use
# Past and present make different claims with these.
stative: be, cost, have, own, live, work, belong, lead, like, love, know
# The subject of their passive may be the one who receives: "was given a key".
giving: award, deny, give, grant, hand, lend, offer, pay, promise, send, show, tell
# With these, "a pilot" means any pilot: "a good pilot knows the coast".
attitudes: deserve, hate, know, like, love, need, prefer, tend, understand
# Whoever does this for an hour need not have finished.
creating: assemble, bake, build, compose, construct, design, draft, draw, knit, paint, repair, write
